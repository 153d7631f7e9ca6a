// A surface's geometry, for passes that read more than one vertex at a time.

#include "common/coat.glsl"
#include "common/frame.glsl"

layout(std430, binding = 0) readonly buffer PosedVertices { Posed posed[]; };
layout(std430, binding = 1) readonly buffer FixedVertices { Fixed fixed_data[]; };
layout(std430, binding = 2) readonly buffer Indices { uint indices[]; };
layout(std430, binding = 7) buffer Views { View views[]; };

const uint NOT_DRAWN = 0xFFu;  // A bucket that passes/bucket.comp leaves out.

uvec3 corners_of(uint triangle) {
    return uvec3(indices[3u * triangle], indices[3u * triangle + 1u], indices[3u * triangle + 2u]);
}

// One bit for each side of the view that a ball lies wholly beyond.
uint outside_bits(vec3 centre, float radius) {
    vec4 clip = project(centre);
    vec2 margin = radius * (1.0 + frame.focal_pixels / frame.half_viewport);
    return uint(dot(vec4(greaterThan(vec4(clip.xy, -clip.xy), clip.w + margin.xyxy)), vec4(1, 2, 4, 8)));
}
