// The light that reaches the coat at one point of the skin. It changes slowly, so on a fine mesh the fast renderer
// works it out once for each vertex. The terms are chosen for their look and cost, and do not conserve energy.

#include "common/coat.glsl"
#include "shading/hair_colour.glsl"
#include "shading/lights.glsl"
#include "shading/shadow.glsl"

// A ring of highlight around the hair (Kajiya and Kay, 1989), moved along it by tilting it (Scheuermann, 2004).
float hair_highlight(vec3 tilted_hair, vec3 halfway, float exponent) {
    return exp2(-0.72 * exponent * square(dot(tilted_hair, halfway)));
}

CoatLight light_coat(vec4 root, vec3 normal, vec3 bend, vec4 mask) {
    // Looked up just above what the coat casts: the shadow of hair on hair is `opacity`'s job.
    vec3 top = hair_point(root, normal, bend, COAT_SHADOW_HEIGHT * mask.a + 0.1);
    float key_light = mix(1.0, key_light_reaching(top, normal), shell_receive_shadows);

    vec3 to_eye = unit(frame.eye - root.xyz);
    // Highlights take the hair as lying nearly flat, or upright fur would have none. Where it is not combed, it droops.
    vec3 flow = bend - vec3(0, 0.15, 0);
    flow -= normal * dot(flow, normal);
    flow *= inversesqrt(dot(flow, flow) + 0.01);
    vec3 primary_hair = unit(flow + normal * (0.3 - 0.5 * shell_highlight_shift));
    vec3 secondary_hair = unit(flow + normal * (0.3 + 0.5 * shell_highlight_shift));
    float edge_on = 1.0 - saturate(dot(normal, to_eye));
    float outline = edge_on * edge_on * edge_on;
    float exponent = exp2(mix(2.5, 7.5, shell_gloss));
    float toon = shell_toon;
    float coloured_strength = 0.35 * shell_secondary_highlight * mask.r * mask.b * (1.0 - toon);
    float backlight_strength = 2.0 * shell_backlight * outline * saturate(3.0 * root.w / max(shell_length, 1e-20));

    CoatLight lit = CoatLight(ambient_light(normal), vec3(0), vec3(0));
    for (int i = 0; i < LIGHT_COUNT; ++i) {
        vec3 to_light = frame.light_direction[i].xyz;
        vec3 light = frame.light_colour[i].rgb;
        float reaching = i == 0 ? key_light : 1.0;
        float facing = dot(normal, to_light);
        // Hairs stand off the skin, so light wraps past the terminator.
        float wrapped = saturate((facing + 0.3) / 1.3);
        lit.diffuse += light * toon_step(wrapped * mix(wrapped, 1.0, 0.6) * reaching, 0.22, 0.75, toon);

        vec3 halfway = unit(to_light + to_eye);
        float shining = smoothstep(-0.1, 0.6, facing) * reaching;
        float ordinary = 1.5 * exp2(1.44 * exponent * (dot(normal, halfway) - 1.0));
        float primary = hair_highlight(primary_hair, halfway, exponent) * mask.b;
        lit.highlight += light * shining * toon_step(mix(ordinary, primary, mask.r), 0.55, 0.7, toon);

        // Light from behind shines through the tips where the coat is thin, at the outline.
        float behind = square(saturate(0.15 - 0.85 * dot(to_light, to_eye))) * smoothstep(-0.5, 0.3, facing);
        lit.glow += light * (backlight_strength * behind * reaching +
                             coloured_strength * shining * hair_highlight(secondary_hair, halfway, 0.35 * exponent));
    }
    lit.highlight *= shell_specular * mix(0.03, 0.16, shell_gloss);
    vec3 rim = shell_rim * shell_rim_color * toon_step(outline, 0.3, 0.6, toon);
    lit.glow += 0.5 * rim;
    lit.highlight += 0.1 * rim;
    return lit;
}
