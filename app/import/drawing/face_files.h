#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "avatar/drawing.h"

namespace floof {

/// Reads a name such as "talk_blink" or "happy-talking". Words that mean no mouth or eyes make up the mood.
FaceState face_state_of(std::string_view name);

/// The pictures beside `plain` whose names say that they are other faces of it, as NAME_talk.png does of NAME.png or
/// of NAME_idle.png. Only the usual moods are found this way.
std::vector<DrawingFace> find_faces_beside(const std::filesystem::path& plain);

}  // namespace floof
