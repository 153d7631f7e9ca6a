// For each triangle: whether any of its layers can be seen, and how squarely the least squarely seen one faces the
// camera. Each point keeps the lowest figure of its triangles.

#include "common/coat_buffers.glsl"
#include "common/compute.glsl"
#include "common/frame.glsl"

layout(std430, binding = 3) writeonly buffer Buckets { uint buckets[]; };
layout(std430, binding = 4) readonly buffer Points { uint point_of_vertex[]; };
layout(std430, binding = 5) buffer Facing { uint least_facing[]; };  // Bits of floats from 0 up, which sort alike.

void main() {
    uint triangle = item_index();
    if (triangle >= surface.triangle_count) {
        return;
    }
    uvec3 corners = corners_of(triangle);
    Posed a = posed[corners.x];
    Posed b = posed[corners.y];
    Posed c = posed[corners.z];

    float least = 1.0;
    float most = -1.0;
    uint outside = 15u;
    for (int third = 0; third <= 3; ++third) {
        float h = float(third) / 3.0;
        mat3 points = mat3(hair_point(a, h), hair_point(b, h), hair_point(c, h));
        vec3 normal = unit(cross(unit(points[1] - points[0]), unit(points[2] - points[0])));
        float facing = dot(normal, unit(frame.eye - points[0]));
        least = min(least, facing);
        most = max(most, facing);
        for (int corner = 0; corner < 3; ++corner) {
            outside &= outside_bits(project(points[corner]), 0.0);
        }
    }

    bool drawn = most > 0.0 && outside == 0u && a.root.w + b.root.w + c.root.w > 0.0;
#if HAS_PATTERN
    // Patterned layers fade out where the skin turns away.
    vec3 to_eye = frame.eye - a.root.xyz;
    drawn = drawn && max(dot(a.fur_normal.xyz, to_eye), max(dot(b.fur_normal.xyz, to_eye), dot(c.fur_normal.xyz, to_eye))) > 0.0;
#endif
    buckets[triangle] = drawn ? 0u : NOT_DRAWN;
    bool has_area = least != 0.0 || most != 0.0;
    if (has_area) {
        uint bits = floatBitsToUint(abs(max(least, 0.0)));
        atomicMin(least_facing[point_of_vertex[corners.x]], bits);
        atomicMin(least_facing[point_of_vertex[corners.y]], bits);
        atomicMin(least_facing[point_of_vertex[corners.z]], bits);
    }
}
