// Fins: cards of hair along the outline, where shells are seen edge-on and cannot show a hair's side.

#include "common/coat_buffers.glsl"
#include "shading/hair_pattern.glsl"
#include "shells/bindings.glsl"
#include "shells/stretch.glsl"

layout(binding = FIN_ROOTS_UNIT) uniform usamplerBuffer fin_roots;  // As FinRoot in app/fur/fins.h.

const float FIN_WIDTH = 1.7;  // In distances between fins.

struct Fin {
    ivec3 corners;
    vec3 weights;
    vec4 root;
    float random;
    float alpha;
};

// For the buffers that all surfaces share.
vec4 blend_corners(Fin fin, samplerBuffer records, int stride, int texel) {
    return blend_texels(records, surface.first_vertex + fin.corners, fin.weights, stride, texel);
}

// A fin's hairs have their own size, but fins move apart on stretched skin. They widen to close the gaps.
float fin_width(Fin fin) {
    const float MOST_WIDENING = 4.0;
    float widening = min(stretched_area(blend_corners(fin, view_texels, 3, 2).xyz), MOST_WIDENING);
    return FIN_WIDTH * surface.fin_spacing * widening;
}

Fin find_fin(int index) {
    uvec4 record = texelFetch(fin_roots, surface.first_fin + index);
    vec3 numbers = uintBitsToFloat(record.yzw);
    Fin fin;
    fin.corners = corners_of(int(record.x));
    fin.random = numbers.x;
    fin.weights = vec3(1.0 - numbers.y - numbers.z, numbers.yz);
    fin.root = blend_corners(fin, posed_texels, 4, 0);
    // It fades in as the shells turn edge-on, so that no fin pops.
    vec2 facing = blend_corners(fin, view_texels, 3, 1).yz;
    fin.alpha = (1.0 - smoothstep(0.15, 0.45, facing.x)) * smoothstep(-0.2, -0.05, facing.y) * fin_share(fin.root);
    fin.alpha *= outline_share(fin.root.xyz, blend_corners(fin, posed_texels, 4, 1).xyz);
    return fin;
}
