// Drops the triangles that are bare, out of view or turned away at every height, and puts each of the rest in the
// bucket of the merge level that all its corners have reached.

#include "common/coat_buffers.glsl"
#include "common/compute.glsl"
#include "common/frame.glsl"

layout(std430, binding = 3) writeonly buffer Buckets { uint buckets[]; };
layout(std430, binding = 4) readonly buffer Facing { vec4 triangle_facing[]; };

void main() {
    uint triangle = item_index();
    if (triangle >= surface.triangle_count) {
        return;
    }
    uvec3 corners = corners_of(triangle);
    uint outside = 15u;
    float longest = 0.0;
    float level = 99.0;
    for (int corner = 0; corner < 3; ++corner) {
        vec4 root = posed[corners[corner]].root;
        outside &= outside_bits(root.xyz, root.w);
        longest = max(longest, root.w);
        level = min(level, views[corners[corner]].merge.x);
    }
    bool drawn = outside == 0u && longest > 0.0 && any(greaterThan(triangle_facing[triangle], vec4(0)));
    buckets[triangle] = drawn ? uint(level) : NOT_DRAWN;
}
