// What skin and fur shading share.

#include "common/frame.glsl"
#include "common/math.glsl"
#include "common/surface.glsl"

vec3 ambient_light(vec3 normal) {
    return mix(frame.ground_colour, frame.sky_colour, 0.5 + 0.5 * normal.y);
}

// Turns a smooth fall-off into a lit and a shaded tone, as far as the preset's `toon` asks.
float toon_step(float light, float threshold, float lit_level, float toon) {
    return mix(light, lit_level * smoothstep(0.8 * threshold, 1.2 * threshold, light), toon);
}

// The avatar's own colour, as the preset dyes it.
vec3 dyed(vec3 colour) {
    colour = max(mix(vec3(luminance(colour)), colour, shell_saturation), 0.0);
    return mix(colour, vec3(0.85), shell_bleach) * shell_tint;
}

// Leaves colours under the knee alone, and bends brighter ones toward white instead of clipping a channel.
vec3 roll_off(vec3 colour) {
    const float KNEE = 0.76;
    float peak = max(brightest(colour), KNEE);
    float bent = 1.0 - square(1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(colour * (bent / peak), vec3(bent), 1.0 - 1.0 / (1.0 + 0.2 * (peak - bent)));
}
