// The front of skin that is furred all over. It is what skin.frag gives there, without the work for bare skin.

#define WITHIN centroid

#include "common/coat_inputs.glsl"
#include "skin/skin_uniforms.glsl"

layout(location = COLOUR_OUTPUT) out vec4 premultiplied;

void main() {
    pass_uniforms();
    vec3 base = sample_base(v_base_uv, gradient_of(v_base_uv)).rgb * v_tint.rgb;
    SkinColour skin = SkinColour(base, sample_shade(v_shade_uv, gradient_of(v_shade_uv)) * v_tint.rgb,
                                 sample_emission(v_emissive_uv, gradient_of(v_emissive_uv)));
    vec4 mask = sample_mask(v_mask_uv, gradient_of(v_mask_uv));
    HairPoint root = HairPoint(skin, v_root.w, 0.0, mask.a * mask.g, 0.0, 0.5);
    premultiplied = vec4(min(shade_hair(seen_side_on(root, v_side_on), fragment_light(mask)), 1.0), 1);
}
