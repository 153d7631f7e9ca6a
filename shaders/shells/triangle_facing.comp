// For each triangle: the cosine between its shell and the eye, at the heights 0, 1/3, 2/3 and 1. Combing and changes
// of length tilt the shells, so the skin's normal does not tell where their outlines are.

#include "common/coat_buffers.glsl"
#include "common/compute.glsl"
#include "common/frame.glsl"
#include "shells/bindings.glsl"

layout(binding = FACING_IMAGE) writeonly uniform imageBuffer out_facing;

void main() {
    int triangle;
    if (!take_item(triangle)) {
        return;
    }
    ivec3 corners = corners_of(triangle);
    Posed a = posed(corners.x);
    Posed b = posed(corners.y);
    Posed c = posed(corners.z);
    vec3 to_eye = unit(frame.eye - a.root.xyz);

    vec4 facing;
    for (int third = 0; third < 4; ++third) {
        float h = float(third) / 3.0;
        vec3 corner = hair_point(a, h);
        facing[third] = dot(unit(cross(unit(hair_point(b, h) - corner), unit(hair_point(c, h) - corner))), to_eye);
    }
    imageStore(out_facing, joined_triangle(triangle), facing);
}
