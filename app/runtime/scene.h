#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "animation/shape_settings.h"
#include "avatar/avatar.h"
#include "avatar/pose.h"
#include "avatar/surface_groom.h"
#include "import/import_progress.h"
#include "material/material.h"
#include "render/frame_settings.h"

namespace floof {

struct AvatarSource;
struct Character;
class CueBoard;

/// All that a picture depends on, but for the face and the time. Copies are cheap, and threads never share one.
struct Scene {
    std::shared_ptr<const Avatar> avatar;
    std::shared_ptr<const AvatarSource> source;  ///< Null if it was not read from files.
    Pose rest;
    std::vector<Material> materials;                   ///< One for each surface.
    Grooms grooms;                                     ///< One for each surface.
    std::shared_ptr<const ShapeSettings> held_shapes;  ///< May be null.
    std::shared_ptr<const Character> character;        ///< Expressions, mappings and springs. May be null.
    std::shared_ptr<CueBoard> cues;  ///< How other threads reach the Stage that shows this. May be null.
    std::uint32_t seed = 0;
    FrameSettings picture;  ///< Its quality and time are left to the frame loop.
};

/// Opens a model file, an avatar folder or a bundled avatar, with its own materials, framed as a bust.
Scene open_scene(std::string_view avatar, const ImportProgress& progress = {});

Camera framed_camera(const Scene& scene, Framing framing);

/// The avatar's and the materials' warnings, each once.
std::vector<std::string> scene_warnings(const Scene& scene);

}  // namespace floof
