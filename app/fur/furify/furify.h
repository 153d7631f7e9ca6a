#pragma once

#include <string>
#include <vector>

#include "fur/grooming/canvas.h"

namespace floof {

/// How far each vertex moves in the scene when a shape is played. A list is empty if the avatar has no such shape.
struct FaceMotion {
    std::vector<glm::vec3> blink;
    std::vector<glm::vec3> jaw;
};

struct Furified {
    Grooms grooms;
    float length = 0;                ///< The longest hair that suits the avatar, in its own units.
    std::vector<std::string> notes;  ///< What was found and done, as sentences for the user.
};

/// Grooms any model from scratch: combs it away from the nose and down the body, shortens the fur on the face and on
/// thin parts, and leaves the eyes and the inside of the mouth bare.
Furified furify(Canvas& canvas, std::span<const Material> materials, const FaceMotion& motion);

}  // namespace floof
