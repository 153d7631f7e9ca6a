// Mirrors FrameUniforms in app/render/frame_uniforms.h. Positions and directions are in scene space.

#include "common/bindings.glsl"

const int LIGHT_COUNT = 3;  // The first is the key light, which alone casts shadows.

struct FrameValues {
    mat4 view_projection;
    mat4 shadow_projection;
    vec4 light_direction[LIGHT_COUNT];  // Toward the light.
    vec4 light_colour[LIGHT_COUNT];
    vec3 sky_colour;
    float shadow_strength;
    vec3 ground_colour;
    float shadow_texel;  // In scene units.
    vec3 eye;
    float focal_pixels;  // The size of one unit at distance 1.
    vec3 gust_phases;
    float wind_on;
    vec2 half_viewport;
    float avatar_height;
    float shadow_depth_range;
    float depth_per_pixel;  // The change in the depth buffer, near the avatar, for a move of one pixel's width.
    float avatar_distance;
};

layout(std140, binding = FRAME_BLOCK) uniform Frame { FrameValues frame_block; };

#if COPIES_UNIFORMS && STAGE_IS_FRAGMENT
FrameValues frame = frame_block;
#else
#define frame frame_block
#endif

vec2 to_pixels(vec4 clip) {
    return clip.xy / max(clip.w, 1e-9) * frame.half_viewport;
}

vec4 project(vec3 position) {
    return frame.view_projection * vec4(position, 1);
}
