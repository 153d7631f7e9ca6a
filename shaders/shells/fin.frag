#include "common/skin_edge.glsl"
#include "shading/hair_pattern.glsl"
#include "shells/bindings.glsl"
#include "shells/fin_uniforms.glsl"

in vec4 v_colour;
in float v_own_coat;
in vec4 v_place;

layout(binding = HAIR_SIDE_VIEW_UNIT) uniform sampler2D hair_side_view;
layout(binding = SHELL_DEPTH_UNIT) uniform sampler2D shell_depth;
layout(location = COLOUR_OUTPUT) out vec4 premultiplied;

void main() {
    pass_uniforms();
    // Hairs run up the picture, so only its width says how much it must be blurred.
    float texels = length(vec2(dFdx(v_place.x), dFdy(v_place.x))) * float(textureSize(hair_side_view, 0).x);
    float lod = clamp(log2(max(texels, 1e-6)), 0.0, 4.0);
    vec2 hair = pick_form(textureLod(hair_side_view, v_place.xy, lod), v_place.w);

    float along = saturate(v_place.y);
    float soft_edges = (1.0 - smoothstep(0.55, 1.0, abs(v_place.z))) * smoothstep(0.0, 0.3, along);
    float alpha = saturate(v_colour.a * hair.x * soft_edges * tip_fading(along, shell_tip_fade) * edge_fading(0.0));
    // Shells that are well in front belong to a nearer part of the avatar.
    float behind = gl_FragCoord.z - texelFetch(shell_depth, ivec2(gl_FragCoord.xy), 0).x;
    alpha *= 1.0 - 0.9 * saturate(behind / max(v_own_coat, 1e-12) - 1.0);
    float tone = max(1.0 + (0.3 + 2.0 * shell_color_variation) * (hair.y - 0.5), 0.0);
    premultiplied = vec4(behind_skin_step(clamp(v_colour.rgb * tone, 0.0, 1.0)), 1) * alpha;
}
