// The light on one point of the coat. The terms are chosen for their look and their cost, and do not conserve energy.

#include "common/coat.glsl"
#include "shading/lights.glsl"
#include "shading/shadow.glsl"

struct FurPoint {
    vec4 root;
    vec3 normal;
    vec3 bend;
    vec3 colour;  // Of the skin under it, before dyeing.
    vec4 mask;
    float h;      // Its height, as a share of root.w.
    float along;  // From the root of its hair, 0, to the tip, 1.
    float depth;  // How far under the top of the coat it is, as a share of root.w.
    float tone;   // Its hair's random number; 0.5 is average.
};

// A ring of highlight around the hair (Kajiya and Kay, 1989), moved along it by tilting it (Scheuermann, 2004).
float hair_highlight(vec3 hair, vec3 normal, vec3 halfway, float shift, float exponent) {
    float along = dot(unit(hair + shift * normal), halfway);
    return pow(max(1.0 - along * along, 1e-4), 0.5 * exponent);
}

vec3 hair_colour(FurPoint point) {
    vec3 colour = dyed(point.colour) * mix(shell_root_color, shell_tip_color, smoothstep(0.15, 0.85, point.along));
    return colour * max(1.0 + shell_color_variation * 3.0 * (point.tone - 0.5), 0.0);
}

// Light deep in a coat has passed through other hairs, so it darkens toward their colour and not toward grey.
vec3 self_shadow(FurPoint point, vec3 colour) {
    float thickness = 1.0;
#if HAS_PATTERN
    thickness = sqrt(saturate(point.root.w * shell_density / 16.0));
#endif
    vec3 filtered = mix(vec3(0.1), vec3(0.3), min(colour, 1.0));
    return pow(filtered, vec3(2.0 * shell_opacity * thickness * point.depth * (1.0 - 0.5 * shell_toon)));
}

float key_light_on_coat(FurPoint point) {
    // Looked up just above what the coat casts: the shadow of hair on hair is `opacity`'s job.
    vec3 top = hair_point(point.root, point.normal, point.bend, COAT_SHADOW_HEIGHT + 0.1);
    return mix(1.0, key_light_reaching(top, point.normal), shell_receive_shadows);
}

vec3 shade_fur(FurPoint point) {
    vec3 to_eye = unit(frame.eye - point.root.xyz);
    vec3 hair = hair_direction(point.normal, point.bend, point.h);
    vec3 colour = hair_colour(point);
    vec3 shadowed = self_shadow(point, colour);
    float key_light = key_light_on_coat(point);
    float edge_on = 1.0 - saturate(dot(point.normal, to_eye));
    float exponent = exp2(mix(3.0, 8.0, shell_gloss));
    float shine = shell_specular * mix(0.03, 0.16, shell_gloss) * (0.2 + 1.6 * point.tone);
    float shift = 0.5 * shell_highlight_shift;
    float scatter = 0.5 * (point.tone - 0.5);

    vec3 diffuse = ambient_light(point.normal);
    vec3 white_highlight = vec3(0);
    vec3 coloured_highlight = vec3(0);
    for (int i = 0; i < LIGHT_COUNT; ++i) {
        vec3 to_light = frame.light_direction[i].xyz;
        vec3 light = frame.light_colour[i].rgb;
        float reaching = i == 0 ? key_light : 1.0;
        float facing = dot(point.normal, to_light);
        // Hairs stand off the skin, so light wraps past the terminator.
        float wrapped = saturate((facing + 0.3) / 1.3);
        diffuse += light * toon_step(wrapped * mix(wrapped, 1.0, 0.6) * reaching, 0.22, 0.75);

        vec3 halfway = unit(to_light + to_eye);
        float lit = smoothstep(-0.1, 0.5, facing) * reaching;
        float ordinary = 1.5 * pow(max(dot(point.normal, halfway), 1e-4), exponent);
        float primary = hair_highlight(hair, point.normal, halfway, scatter - shift, exponent);
        float secondary = hair_highlight(hair, point.normal, halfway, scatter + shift, 0.35 * exponent);
        white_highlight += light * lit * toon_step(mix(ordinary, primary * point.mask.b, point.mask.r), 0.55, 0.7);
        coloured_highlight += light * lit * secondary;

        // Light from behind shines through the tips where the coat is thin, at the outline.
        float behind = square(saturate(0.15 - 0.85 * dot(to_light, to_eye)));
        diffuse += light * shell_backlight * 1.5 * behind * pow(edge_on, 3.0) * smoothstep(-0.5, 0.3, facing) *
                   point.along * reaching;
    }
    coloured_highlight *= 0.3 * shell_secondary_highlight * point.mask.r * point.mask.b * (1.0 - shell_toon);
    vec3 rim = shell_rim * shell_rim_color * 0.5 * toon_step(pow(edge_on, 3.5), 0.25, 0.6) * mix(colour, vec3(1), 0.25);
    return roll_off(shadowed * (colour * (diffuse + coloured_highlight) + rim + shine * white_highlight * shadowed.g));
}

// The height of the top of the coat around a point. In a mask of single hairs, that is well above their mean.
float canopy_height(vec4 mask, vec2 uv, mat2 gradient) {
#if HAS_FINE_MASK
    float texels_across = 24.0 / float(textureSize(mask_texture, 0).x);
    vec2 blur = max(vec2(length(gradient[0]), length(gradient[1])), texels_across);
    float mean = textureGrad(mask_texture, uv, vec2(blur.x, 0), vec2(0, blur.y)).a;
    return max(mask.a, min(1.6 * mean, 1.0));
#else
    return mask.a;
#endif
}
