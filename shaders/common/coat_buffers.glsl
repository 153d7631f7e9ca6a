// A surface's geometry, for passes that read more than one vertex at a time. Vertices and triangles count from the
// surface's own first. Only a draw can read `model_uvs` and `tints`, which are not joined with those of other surfaces.

#include "common/coat.glsl"
#include "common/frame.glsl"

layout(binding = POSED_UNIT) uniform samplerBuffer posed_texels;
layout(binding = FIXED_UNIT) uniform samplerBuffer fixed_texels;
layout(binding = MODEL_UVS_UNIT) uniform samplerBuffer model_uvs;
layout(binding = INDICES_UNIT) uniform usamplerBuffer indices;
layout(binding = VIEWS_UNIT) uniform samplerBuffer view_texels;
layout(binding = FACING_UNIT) uniform samplerBuffer triangle_facing;
layout(binding = NEIGHBOURS_UNIT) uniform usamplerBuffer neighbours;
layout(binding = TINTS_UNIT) uniform samplerBuffer tints;
layout(binding = LIGHTS_UNIT) uniform samplerBuffer light_texels;

int joined_vertex(int vertex) {
    return surface.first_vertex + vertex;
}

Posed posed(int vertex) {
    int first = 4 * joined_vertex(vertex);
    return Posed(texelFetch(posed_texels, first), texelFetch(posed_texels, first + 1),
                 texelFetch(posed_texels, first + 2), texelFetch(posed_texels, first + 3));
}

Fixed fixed_data(int vertex) {
    int first = 2 * joined_vertex(vertex);
    return Fixed(texelFetch(fixed_texels, first), texelFetch(fixed_texels, first + 1));
}

View view_of(int vertex) {
    int first = 3 * joined_vertex(vertex);
    return View(texelFetch(view_texels, first), texelFetch(view_texels, first + 1), texelFetch(view_texels, first + 2));
}

// Blends one texel of three vertices' records, which are `stride` texels long.
vec4 blend_texels(samplerBuffer records, ivec3 vertices, vec3 weights, int stride, int texel) {
    ivec3 at = vertices * stride + texel;
    return mat3x4(texelFetch(records, at.x), texelFetch(records, at.y), texelFetch(records, at.z)) * weights;
}

int neighbour_at(int place) {
    return int(texelFetch(neighbours, surface.first_neighbour + place).x);
}

// `place` counts from the start of the joined indices.
ivec3 corners_at(int place) {
    return ivec3(texelFetch(indices, place).x, texelFetch(indices, place + 1).x, texelFetch(indices, place + 2).x);
}

ivec3 corners_of(int triangle) {
    return corners_at(surface.first_index + 3 * triangle);
}

int joined_triangle(int triangle) {
    return surface.first_index / 3 + triangle;
}

// One bit for each side of the view that a ball lies wholly beyond.
uint outside_bits(vec3 centre, float radius) {
    vec4 clip = project(centre);
    vec2 margin = radius * (1.0 + frame.focal_pixels / frame.half_viewport);
    return uint(dot(vec4(greaterThan(vec4(clip.xy, -clip.xy), clip.w + margin.xyxy)), vec4(1, 2, 4, 8)));
}
