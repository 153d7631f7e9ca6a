#pragma once

#include <array>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

#include "core/transform.h"
#include "render/frame_settings.h"

namespace floof {

inline constexpr int kShadowMapSide = 512;

/// Laid out as the Frame block of shaders/common/frame.glsl.
struct FrameUniforms {
    glm::mat4 view_projection;
    glm::mat4 shadow_projection;
    std::array<glm::vec4, 3> light_direction;
    std::array<glm::vec4, 3> light_colour;
    glm::vec3 sky_colour;
    float shadow_strength;
    glm::vec3 ground_colour;
    float shadow_texel;
    glm::vec3 eye;
    float focal_pixels;
    glm::vec3 gust_phases;
    float wind_on;
    glm::vec2 half_viewport;
    float avatar_height;
    float shadow_depth_range;
    alignas(16) float depth_per_pixel;
    float avatar_distance;
};

/// The room that an avatar takes up.
struct Extent {
    glm::vec3 centre{0};
    float radius = 1;  ///< Holds it in any likely pose, fur included.
    float height = 1;
    glm::vec3 half_size{0};  ///< Of its skin at rest.
};

/// How large things are in the picture, on the side of the avatar that is near the camera.
float pixels_per_unit(const FrameSettings& settings, const Extent& avatar);

FrameUniforms frame_uniforms(const FrameSettings& settings, glm::ivec2 viewport, const Extent& avatar);

}  // namespace floof
