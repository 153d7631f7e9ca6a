// A surface's geometry, for passes that read more than one vertex at a time.

#include "common/coat.glsl"

layout(std430, binding = 0) readonly buffer PosedVertices { Posed posed[]; };
layout(std430, binding = 1) readonly buffer FixedVertices { Fixed fixed_data[]; };
layout(std430, binding = 2) readonly buffer Indices { uint indices[]; };

const uint NOT_DRAWN = 0xFFu;  // A bucket that passes/bucket.comp leaves out.

uvec3 corners_of(uint triangle) {
    return uvec3(indices[3u * triangle], indices[3u * triangle + 1u], indices[3u * triangle + 2u]);
}

// One bit for each side of the view that the point is beyond.
uint outside_bits(vec4 clip, float margin) {
    bvec4 beyond = greaterThan(vec4(clip.xy, -clip.xy), vec4(clip.w + margin));
    return uint(dot(vec4(beyond), vec4(1, 2, 4, 8)));
}
