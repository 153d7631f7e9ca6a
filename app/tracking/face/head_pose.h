#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <optional>
#include <string_view>
#include <vector>

#include "tracking/face/landmarks.h"

namespace floof {

/// The average face that the mesh's points are defined on.
struct CanonicalFace {
    std::vector<glm::vec3> points;  ///< kMeshPoints of them, in centimetres: Y up, looking along +Z.
    std::vector<float> weights;     ///< Each point's say in the pose; those that expressions move have none.
};

/// Reads the model's geometry file. Throws Error with the cause.
CanonicalFace read_canonical_face(std::string_view bytes);

struct HeadPose {
    glm::mat3 rotation{1};
    glm::vec3 position{0};  ///< Metres from the camera, for a head of average size; z is negative.
    /// The landmarks with the pose taken out, in the canonical face's space.
    std::vector<glm::vec3> upright_points;
};

/// The rigid motion that best takes the canonical face to the landmarks; nothing if they are no solid face.
std::optional<HeadPose> fit_head_pose(const CanonicalFace& canonical, const Landmarks& landmarks,
                                      glm::vec2 picture_size);

}  // namespace floof
