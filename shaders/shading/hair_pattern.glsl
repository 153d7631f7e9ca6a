// The generated hairs, as app/fur/hair_volume.h bakes them. Lengths are in distances between hairs.

#include "common/math.glsl"
#include "common/surface.glsl"

// 0 where fur is too short to form tufts of the preset's size, 1 where it is long enough.
float tufting(float hair_length) {
    return smoothstep(0.5, 1.7, hair_length * shell_density / shell_clump_size);
}

// Picks from a texel of either pattern texture: x is how much hair there is, y its tone.
vec2 pick_form(vec4 texel, float tufted) {
    return mix(texel.zw, texel.xy, tufted);
}

// `amount` is shell_tip_fade, which a loop should read only once.
float tip_fading(float along, float amount) {
    return 1.0 - amount * square(along);
}

// `facing` is the cosine between the shell's normal and the eye.
float edge_fading(float facing) {
    return 1.0 - shell_edge_fade * square(1.0 - saturate(facing));
}
