// Puts each triangle that is drawn in the bucket of the level that all its corners have reached.

#include "common/coat_buffers.glsl"
#include "common/compute.glsl"

layout(std430, binding = 3) buffer Buckets { uint buckets[]; };
layout(std430, binding = 6) readonly buffer Levels { vec4 levels[]; };

void main() {
    uint triangle = item_index();
    if (triangle < surface.triangle_count && buckets[triangle] != NOT_DRAWN) {
        uvec3 corners = corners_of(triangle);
        buckets[triangle] = uint(min(levels[corners.x].x, min(levels[corners.y].x, levels[corners.z].x)));
    }
}
