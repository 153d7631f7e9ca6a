// The model itself. Under fur it is shaded as the roots of the hairs, so that no bright skin shows between them.
// With IS_OUTLINE it shades the far side of the swollen copy that skin.vert makes, which shows as a line round it.

#define MOST_TEXTURE_READS 4
#define WITHIN centroid

#include "common/coat_inputs.glsl"
#include "skin/alpha_cut.glsl"
#include "skin/bare.glsl"
#include "skin/mtoon.glsl"
#include "skin/skin_uniforms.glsl"

in vec3 v_normal;

layout(location = SOLID_PARTS_LOCATION) uniform bool solid_parts;  // Otherwise the see-through ones.
layout(location = COLOUR_OUTPUT) out vec4 premultiplied;

vec3 partly_dyed(vec3 colour, float dye) {
    return mix(colour, dyed(colour), dye);
}

vec3 shade_without_fur(SkinColour skin, float dye) {
    float side = gl_FrontFacing || IS_OUTLINE != 0 ? 1.0 : -1.0;
    vec3 outward = side * unit(v_normal);
    float key_light = key_light_reaching(IS_TOON != 0 ? toon_shadow_point(v_root.xyz, outward) : v_root.xyz, outward);
    vec3 normal = side * mapped_normal(unit(v_normal), v_root.xyz);
    float spread = length(fwidth(normal));
    vec3 to_eye = unit(frame.eye - v_root.xyz);
    vec3 base = partly_dyed(skin.base, dye);
    vec3 colour = IS_TOON != 0 ? shade_toon(base, partly_dyed(skin.shade, dye), normal, key_light, spread)
                               : shade_bare(base, normal, to_eye, key_light, spread);
#if HAS_RIM
    colour += rim_light(normal, to_eye);
#endif
    return colour + skin.emission;
}

void main() {
    pass_uniforms();
    vec4 base = sample_base(v_base_uv, gradient_of(v_base_uv)) * v_tint;
#if IS_ALPHA_MASKED
    AlphaCut cut = HAS_TEXTURE_ALPHA != 0 ? cut_texture(v_base_uv, v_tint) : cut_smooth_alpha(base);
    base.rgb = cut.colour;
    gl_SampleMask[0] = cut.samples;
#endif
    SkinColour skin = SkinColour(base.rgb, sample_shade(v_shade_uv, gradient_of(v_shade_uv)) * v_tint.rgb,
                                 sample_emission(v_emissive_uv, gradient_of(v_emissive_uv)));

#if IS_OUTLINE
    // An outline is made of slivers. Past their edges, fur would be taken for bare skin, and the line show as specks.
    vec2 mask_place = interpolateAtCentroid(v_mask_uv);
    float hair_length = interpolateAtCentroid(v_root).w;
#else
    vec2 mask_place = v_mask_uv;
    float hair_length = v_root.w;
#endif
    mat2 gradient = gradient_of(v_mask_uv);
    vec4 mask = sample_mask(mask_place, gradient);
    float canopy = canopy_height(mask, mask_place, gradient);
    float furred = smoothstep(0.0, 0.1, hair_length / max(shell_length, 1e-20) * canopy) * smoothstep(0.0, 0.1, mask.g);
    float dye = max(surface.bare_dye, smoothstep(0.0, 0.2, furred));
    vec3 colour = shade_without_fur(skin, dye);

#if HAS_FUR
    HairPoint root = HairPoint(skin, hair_length, 0.0, canopy * mask.g, 0.0, 0.5);
    vec3 roots = shade_hair(seen_side_on(root, v_side_on), fragment_light(mask));
    colour = mix(colour, roots, gl_FrontFacing ? furred : 0.0);
#endif

#if IS_OUTLINE
    colour = appearance.outline_colour * mix(vec3(1), colour, appearance.outline_lighting_mix);
    if (furred * shell_enabled > 0.5) {
        discard;
    }
#endif

    float alpha = 1.0;
#if IS_ALPHA_BLENDED
    // What cannot be seen must not write depth either.
    if ((base.a >= SOLID_ALPHA) != solid_parts || base.a < 0.002) {
        discard;
    }
    alpha = solid_parts ? 1.0 : base.a;
#endif
    premultiplied = vec4(min(colour, 1.0), 1) * alpha;
}
