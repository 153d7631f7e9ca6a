// The light that leaves one point of a strand. Marschner's R, TT and TRT lobes come from the tables of
// app/fur/strands/marschner.h. What they do not take is scattered among the strands and leaves as diffuse light, shaped
// like the shells' so that both look like one coat. The shares sum to 1. Only the shells' rim and toon, which strands
// copy, add energy.

#include "strands/strands.glsl"
#include "shading/shadow.glsl"
#include "shading/skin_colour.glsl"

layout(binding = LONGITUDINAL_UNIT) uniform sampler2DArray longitudinal_lobes;
layout(binding = AZIMUTHAL_UNIT) uniform sampler2DArray azimuthal_lobes;

struct StrandPoint {
    vec3 position;
    vec3 heading;  // Toward the tip.
    vec3 normal;   // Of the coat around it.
    SkinColour skin;
    vec3 pigment;  // Multiplies the skin's colours.
    float depth;  // 0 at the top of the coat, 1 at its bottom.
};

vec3 shade_strand(StrandPoint point) {
    vec3 to_eye = unit(frame.eye - point.position);
    float eye_sine = dot(to_eye, point.heading);
    vec3 eye_across = unit(to_eye - point.heading * eye_sine);
    float row = 0.5 + 0.5 * eye_sine;
    float outline = square(1.0 - saturate(dot(point.normal, to_eye)));
    // Light comes straight through only where the coat is thin.
    vec3 strengths = strands.lobe_strengths * vec3(1, 0.6 * outline * (1.0 - point.depth), 1) * (1.0 - shell_toon);
    float key_light = mix(1.0, key_light_reaching(point.position, 2.5 * point.normal), strands.shadows);

    vec3 reflecting = REFLECTS_LIGHT * min(dyed(point.skin.base) * point.pigment, 1.0);
    vec3 unreflected = unreflected_light(point.skin, toon_share_in_fur(point.normal, key_light)) * point.pigment;
    vec3 colour = min(reflecting + unreflected, 1.0);

    vec3 diffuse = ambient_light(point.normal);
    vec3 fibre = vec3(0);
    vec3 shares;
    for (int i = 0; i < LIGHT_COUNT; ++i) {
        vec3 to_light = frame.light_direction[i].xyz;
        float light_sine = dot(to_light, point.heading);
        float turn = acos(clamp(dot(unit(to_light - point.heading * light_sine), eye_across), -1.0, 1.0));
        vec4 along = textureLod(longitudinal_lobes, vec3(0.5 + 0.5 * light_sine, row, strands.lobe_layer), 0);
        vec4 around = textureLod(azimuthal_lobes, vec3(turn / PI, row, strands.lobe_layer), 0);
        shares = strengths * vec3(along.w, around.w, 1.0 - along.w - around.w);
        // A light of 1 makes a white diffuse surface 1, hence the pi.
        vec3 lobes = PI * strengths * along.xyz * around.xyz;

        float facing = dot(point.normal, to_light);
        float reaching = i == 0 ? key_light : 1.0;
        vec3 light = frame.light_colour[i].rgb;
        diffuse += light * toon_step(wrapped_diffuse(facing) / WRAPPED_DIFFUSE_GAIN * reaching, 0.2, 0.75, shell_toon);
        fibre += light * reaching * smoothstep(-0.5, 0.3, facing) *
                 (lobes.x + colour * (lobes.y + colour * lobes.z));
    }
    // The sky is even, so the lobes return their share of it whichever way they point.
    fibre += ambient_light(point.normal) * (shares.x + reflecting * (shares.y + reflecting * shares.z));
    vec3 rim = shell_rim * shell_rim_color * outline * (0.25 * colour + 0.05) * (1.0 - point.depth);

    vec3 thickness = strands.self_shadow * coat_extinction(colour);
    vec3 shadowed = coat_transmittance(thickness * point.depth);
    vec3 reflected = reflecting * diffuse * (1.0 - shares.x - shares.y - shares.z) + fibre + rim;
    return roll_off(shadowed * (reflected + undarkened(unreflected, thickness)));
}
