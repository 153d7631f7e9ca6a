// A surface's geometry, for passes that read more than one vertex at a time.

#include "common/coat.glsl"
#include "common/frame.glsl"

layout(binding = 6) uniform samplerBuffer posed_texels;
layout(binding = 7) uniform samplerBuffer fixed_texels;
layout(binding = 8) uniform usamplerBuffer indices;
layout(binding = 9) uniform samplerBuffer view_texels;
layout(binding = 10) uniform samplerBuffer triangle_facing;
layout(binding = 11) uniform usamplerBuffer neighbours;
layout(binding = 12) uniform samplerBuffer tints;
layout(binding = 13) uniform samplerBuffer light_texels;

const uint NOT_DRAWN = 0xFFu;  // A bucket that passes/bucket.comp leaves out.

Posed posed(int vertex) {
    return Posed(texelFetch(posed_texels, 4 * vertex), texelFetch(posed_texels, 4 * vertex + 1),
                 texelFetch(posed_texels, 4 * vertex + 2), texelFetch(posed_texels, 4 * vertex + 3));
}

Fixed fixed_data(int vertex) {
    return Fixed(texelFetch(fixed_texels, 2 * vertex), texelFetch(fixed_texels, 2 * vertex + 1));
}

View view_of(int vertex) {
    return View(texelFetch(view_texels, 2 * vertex), texelFetch(view_texels, 2 * vertex + 1));
}

int index_at(usamplerBuffer list, int place) {
    return int(texelFetch(list, place).x);
}

ivec3 corners_of(int triangle) {
    int first = 3 * triangle;
    return ivec3(index_at(indices, first), index_at(indices, first + 1), index_at(indices, first + 2));
}

// One bit for each side of the view that a ball lies wholly beyond.
uint outside_bits(vec3 centre, float radius) {
    vec4 clip = project(centre);
    vec2 margin = radius * (1.0 + frame.focal_pixels / frame.half_viewport);
    return uint(dot(vec4(greaterThan(vec4(clip.xy, -clip.xy), clip.w + margin.xyxy)), vec4(1, 2, 4, 8)));
}
