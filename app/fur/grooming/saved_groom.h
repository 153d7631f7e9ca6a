#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "fur/grooming/skin.h"

namespace floof {

/// A surface's groom, with the shape that it was painted on. Vectors are in the scene, in the file's pose.
struct SavedSurface {
    std::string name;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<std::uint32_t> indices;
    std::vector<glm::vec3> leans;  ///< The comb of each of the groom's points, free of any tangent.
    SurfaceGroom groom;
};

struct SavedGroom {
    Bounds bounds;  ///< Of the whole avatar.
    std::vector<SavedSurface> surfaces;
};

SavedGroom detach_grooms(const Avatar& avatar, const Grooms& grooms);

/// Puts a groom on a model, which may have been exported again since: in another order, finer or coarser, with other
/// UVs, names or units. `notes` are told what was carried over by position, and what could not be.
Grooms attach_grooms(const Avatar& avatar, SavedGroom saved, std::vector<std::string>& notes);

}  // namespace floof
