// The textures that only bare skin reads. With those of common/, and the shadow map, a fragment shader can have 14 in
// all, of the 16 that OpenGL promises.

#include "common/appearance.glsl"
#include "common/math.glsl"
#include "skin/bindings.glsl"

in vec4 v_model_uvs;

layout(binding = FIRST_MAP_UNIT + RIM_SLOT) uniform sampler2D rim_texture;
layout(binding = FIRST_MAP_UNIT + MATCAP_SLOT) uniform sampler2D matcap_texture;
layout(binding = FIRST_MAP_UNIT + NORMAL_SLOT) uniform sampler2D normal_texture;
layout(binding = FIRST_MAP_UNIT + METALLIC_ROUGHNESS_SLOT) uniform sampler2D metallic_roughness_texture;
layout(binding = FIRST_MAP_UNIT + OCCLUSION_SLOT) uniform sampler2D occlusion_texture;
layout(binding = FIRST_MAP_UNIT + SHADING_SHIFT_SLOT) uniform sampler2D shading_shift_texture;
layout(binding = FIRST_MAP_UNIT + SHADING_GRADE_SLOT) uniform sampler2D shading_grade_texture;
layout(binding = FIRST_MAP_UNIT + RECEIVED_SHADOW_SLOT) uniform sampler2D received_shadow_texture;

vec4 read_map(sampler2D image, int slot) {
    vec2 uv = slot_uv(slot, v_model_uvs);
    return read_slot(image, slot, uv, gradient_of(uv));
}

// A macro, so that a sampler which the surface lacks is never passed on, and stays inactive.
#define MAP_OR(image, slot, absent) (has_map(slot) ? read_map(image, slot) : vec4(absent))

// Bends the normal of the front face by the normal map. The tangents come from how the position and the map's own UV
// change across the pixel, so they are right for either UV set, under any transform, and on mirrored islands.
vec3 mapped_normal(vec3 normal, vec3 position) {
    if (!has_map(NORMAL_SLOT)) {
        return normal;
    }
    mat2 uv = gradient_of(transformed_uv(NORMAL_SLOT, v_model_uvs));
    mat2x3 moves = mat2x3(dFdx(position), dFdy(position)) * sign(determinant(uv));
    vec3 right = moves * vec2(uv[1].y, -uv[0].y);
    vec3 up = moves * vec2(uv[1].x, -uv[0].x);  // Against v, which runs down the image.
    vec3 bend = 2.0 * read_map(normal_texture, NORMAL_SLOT).xyz - 1.0;
    vec3 sideways = bend.x * unit(right - normal * dot(right, normal)) + bend.y * unit(up - normal * dot(up, normal));
    return unit(appearance.normal_scale * sideways + max(bend.z, 0.01) * normal);
}
