// The light that reaches the coat at one point of the skin. It changes slowly, so on a fine mesh the fast renderer
// works it out once for each vertex. The terms are chosen for their look and cost, and do not conserve energy.

#include "common/coat.glsl"
#include "shading/hair_colour.glsl"
#include "shading/lights.glsl"
#include "shading/shadow.glsl"

// The share of the key light that reaches the coat. It is looked up just above what the coat itself casts, because the
// shadow of hair on hair is `opacity`'s job.
float coat_shadow(vec4 root, vec3 normal, vec3 bend, vec4 mask) {
    vec3 top = hair_point(root, normal, bend, COAT_SHADOW_HEIGHT * mask.a + 0.1);
    return mix(1.0, key_light_reaching(top, normal), shell_receive_shadows);
}

// The way that the hair lies along the skin. Where it is not combed, it droops. The length falls from 1 to 0 where
// there is no clear way, as on top of the head.
vec3 hair_flow(vec3 normal, vec3 bend) {
    vec3 flow = bend - vec3(0, 0.15, 0);
    flow -= normal * dot(flow, normal);
    return flow * inversesqrt(dot(flow, flow) + 0.01);
}

// Highlights take the hair as lying nearly flat, or upright fur would have none. Tilting it by `shift` moves the
// highlight along it (Scheuermann, 2004).
vec3 shifted_tangent(vec3 flow, vec3 normal, float shift) {
    return unit(flow + normal * (0.3 + 0.5 * shift));
}

// Blinn and Phong's pow(cosine, exponent), which near its peak is exp(exponent * (cosine - 1)). 1.44 is log2(e).
float isotropic_highlight(vec3 normal, vec3 halfway, float exponent) {
    return exp2(1.44 * exponent * (dot(normal, halfway) - 1.0));
}

// A ring around the hair: Kajiya and Kay's (1989) pow(sine, exponent), which is pow(1 - cosine^2, exponent / 2), and
// near its peak exp(-exponent * cosine^2 / 2). 0.72 is log2(e) / 2.
float anisotropic_highlight(vec3 tangent, vec3 halfway, float exponent) {
    return exp2(-0.72 * exponent * square(dot(tangent, halfway)));
}

// Light that shines through the tips. It peaks when the eye looks into the light, and `facing`, the cosine between the
// normal and the light, keeps it off the side that the body shades.
float backlight(vec3 to_light, vec3 to_eye, float facing) {
    return square(saturate(0.15 - 0.85 * dot(to_light, to_eye))) * smoothstep(-0.5, 0.3, facing);
}

// 1 at the outline, where the coat is thin, and falling quickly to 0 inside it.
float outline_weight(vec3 normal, vec3 to_eye) {
    float edge_on = 1.0 - saturate(dot(normal, to_eye));
    return edge_on * edge_on * edge_on;
}

vec3 rim_light(float outline) {
    return shell_rim * shell_rim_color * toon_step(outline, 0.3, 0.6, shell_toon);
}

// `root` is the point in scene space, with the length of its hair in w. The weights of the terms were chosen by eye.
CoatLight light_coat(vec4 root, vec3 normal, vec3 bend, vec4 mask) {
    float key_light = coat_shadow(root, normal, bend, mask);
    vec3 to_eye = unit(frame.eye - root.xyz);
    vec3 flow = hair_flow(normal, bend);
    vec3 primary_tangent = shifted_tangent(flow, normal, -shell_highlight_shift);
    vec3 secondary_tangent = shifted_tangent(flow, normal, shell_highlight_shift);
    float outline = outline_weight(normal, to_eye);
    float exponent = exp2(mix(2.5, 7.5, shell_gloss));  // About 6 to 180.
    float toon = shell_toon;
    float secondary_strength = 0.35 * shell_secondary_highlight * mask.r * mask.b * (1.0 - toon);
    float backlight_strength = 2.0 * shell_backlight * outline * saturate(3.0 * root.w / max(shell_length, 1e-20));

    CoatLight lit = CoatLight(ambient_light(normal), vec3(0), vec3(0));
    for (int i = 0; i < LIGHT_COUNT; ++i) {
        vec3 to_light = frame.light_direction[i].xyz;
        vec3 light = frame.light_colour[i].rgb;
        vec3 halfway = unit(to_light + to_eye);
        float reaching = i == 0 ? key_light : 1.0;
        float facing = dot(normal, to_light);
        float shining = smoothstep(-0.1, 0.6, facing) * reaching;

        float primary = mix(1.5 * isotropic_highlight(normal, halfway, exponent),
                            mask.b * anisotropic_highlight(primary_tangent, halfway, exponent), mask.r);
        float secondary = anisotropic_highlight(secondary_tangent, halfway, 0.35 * exponent);
        lit.diffuse += light * toon_step(wrapped_diffuse(facing) * reaching, 0.22, 0.75, toon);
        lit.highlight += light * shining * toon_step(primary, 0.55, 0.7, toon);
        lit.glow += light * (backlight_strength * backlight(to_light, to_eye, facing) * reaching +
                             secondary_strength * shining * secondary);
    }
    if (SURFACE_IS_TOON) {
        lit.diffuse = vec3(toon_share_in_fur(normal, key_light));
    }
    vec3 rim = rim_light(outline);
    lit.glow += 0.5 * rim;
    lit.highlight = lit.highlight * shell_specular * mix(0.03, 0.16, shell_gloss) + 0.1 * rim;
    return lit;
}
