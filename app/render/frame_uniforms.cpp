#include "render/frame_uniforms.h"

#include <algorithm>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

namespace floof {
namespace {

glm::mat4 look_along(const glm::vec3& from, const glm::vec3& direction) {
    const glm::vec3 up = std::abs(direction.y) > 0.9999F ? glm::vec3(0, 0, direction.y) : glm::vec3(0, 1, 0);
    return glm::translate(glm::lookAt(glm::vec3(0), direction, up), -from);
}

void set_lights(const Lighting& lighting, const glm::vec3& forward, FrameUniforms& frame) {
    const float camera_azimuth = forward.x == 0 && forward.z == 0 ? 0 : std::atan2(-forward.x, -forward.z);
    const auto set = [&](int light, float intensity, const glm::vec3& colour, float azimuth, float elevation) {
        const float around = camera_azimuth + glm::radians(azimuth);
        const float above = glm::radians(elevation);
        frame.light_direction[light] = {std::sin(around) * std::cos(above), std::sin(above),
                                        std::cos(around) * std::cos(above), 0};
        frame.light_colour[light] = {intensity * glm::convertSRGBToLinear(colour), 0};
    };
    set(0, lighting.key_intensity, lighting.key_color, lighting.key_azimuth, lighting.key_elevation);
    set(1, lighting.fill_intensity, lighting.fill_color, lighting.fill_azimuth, lighting.fill_elevation);
    set(2, lighting.back_intensity, lighting.back_color, lighting.back_azimuth, lighting.back_elevation);
    frame.sky_colour = lighting.ambient_intensity * glm::convertSRGBToLinear(lighting.sky_color);
    frame.ground_colour = lighting.ambient_intensity * glm::convertSRGBToLinear(lighting.ground_color);
}

/// Spends the map on the part of the avatar that is in view. It follows the camera only, so it holds still.
void fit_shadow_map(const FrameSettings& settings, const glm::vec3& forward, const Extent& avatar,
                    FrameUniforms& frame) {
    const float distance = std::max(glm::dot(avatar.centre - settings.camera.eye, forward), 0.1F * avatar.radius);
    const float half_height = distance * std::tan(glm::radians(settings.camera.fov_degrees) / 2);
    const float half_view = half_height * std::max(1.0F, 0.75F * frame.half_viewport.x / frame.half_viewport.y);
    const float radius = std::clamp(1.3F * half_view, 0.25F * avatar.radius, 0.8F * avatar.radius);
    const glm::vec2 shift = 2 * half_height * settings.camera.shift;
    const glm::vec3 aside = glm::vec3(-shift.x, shift.y, 0) * glm::mat3(look_along({}, forward));
    const glm::vec3 off_centre = settings.camera.eye + forward * distance + aside - avatar.centre;
    const float room = 0.8F * avatar.radius - radius;
    const glm::vec3 middle = avatar.centre + normalize_or(off_centre, {}) * std::min(glm::length(off_centre), room);

    const glm::vec3 along_light = -frame.light_direction[0];
    const float depth = glm::dot(avatar.centre - middle, along_light);
    frame.shadow_projection =
        glm::ortho(-radius, radius, -radius, radius, depth - avatar.radius, depth + avatar.radius) *
        look_along(middle, along_light);
    frame.shadow_texel = 2 * radius / kShadowMapSide;
    frame.shadow_depth_range = 2 * avatar.radius;
    frame.shadow_strength = settings.quality.shadows ? settings.lighting.shadow_strength : 0;
}

}  // namespace

float pixels_per_unit(const FrameSettings& settings, const Extent& avatar) {
    const Camera& camera = settings.camera;
    const glm::vec3 forward = normalize_or(camera.target - camera.eye, {0, 0, -1});
    const float nearest = glm::dot(avatar.centre - camera.eye, forward) - glm::dot(avatar.half_size, glm::abs(forward));
    const float view_height = 2 * std::tan(glm::radians(camera.fov_degrees) / 2) * nearest;
    return static_cast<float>(settings.height) / std::max(view_height, 1e-20F);
}

FrameUniforms frame_uniforms(const FrameSettings& settings, glm::ivec2 viewport, const Extent& avatar) {
    const Camera& camera = settings.camera;
    const glm::vec3 forward = normalize_or(camera.target - camera.eye, {0, 0, -1});
    const float distance = glm::dot(avatar.centre - camera.eye, forward);
    const float near = std::max(distance - 2 * avatar.radius, 0.01F * avatar.radius);
    const float far = std::max(distance, 0.0F) + 2 * avatar.radius;
    const float aspect = static_cast<float>(settings.width) / static_cast<float>(settings.height);
    glm::mat4 projection = glm::perspective(glm::radians(camera.fov_degrees), aspect, near, far);
    projection[2][0] -= 2 * camera.shift.x / aspect;
    projection[2][1] += 2 * camera.shift.y;

    FrameUniforms frame{};
    frame.view_projection = projection * look_along(camera.eye, forward);
    frame.eye = camera.eye;
    frame.half_viewport = glm::vec2(viewport) / 2.0F;
    frame.focal_pixels = projection[1][1] * frame.half_viewport.y;
    frame.depth_per_pixel = far * near / ((far - near) * std::max(distance, near) * frame.focal_pixels);
    frame.avatar_distance = distance;
    frame.avatar_height = avatar.height;
    frame.wind_on = settings.time ? 1 : 0;
    // Wrapped here, in double precision, so that the wind stays smooth through a day-long stream.
    const glm::dvec3 gust_rates(1.3, 5.9, 9.7);
    frame.gust_phases = glm::mod(gust_rates * settings.time.value_or(0), 2 * std::numbers::pi);
    set_lights(settings.lighting, forward, frame);
    fit_shadow_map(settings, forward, avatar, frame);
    return frame;
}

}  // namespace floof
