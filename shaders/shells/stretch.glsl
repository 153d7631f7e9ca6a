// Hairs keep their size where a morph stretches the skin.
//
// Stretching the pattern's coordinates as far as the skin would keep the size, but slide the hairs over the skin. So
// they are stretched only in whole steps. Each step gives a pattern that is fixed to the skin, and neighbouring steps
// fade into each other, as in Neyret's advected textures (2003).
//
// A stretch is three numbers, in steps, and all are 0 at rest. x is the growth in all directions, as a logarithm.
// y and z are the rest: how much more one direction is stretched than the other, times the cosine and the sine of twice
// that direction's angle.

#include "common/math.glsl"
#include "shells/bindings.glsl"

// Skin that is stretched to twice its length, one way, is one step of each.
const float OCTAVES_PER_STRETCH_STEP = 0.5;
const float SHEAR_PER_STRETCH_STEP = 0.354;

// `principal` is the greater and the lesser stretch, as factors, and `doubled_angle` is a unit vector.
vec3 encode_stretch(vec2 principal, vec2 doubled_angle) {
    float growth = sqrt(principal.x * principal.y);
    float shear = 0.5 * (principal.x - principal.y) / growth;
    return vec3(log2(growth) / OCTAVES_PER_STRETCH_STEP, doubled_angle * shear / SHEAR_PER_STRETCH_STEP);
}

// The factor that the skin's area has grown by.
float stretched_area(vec3 stretch) {
    return exp2(2.0 * OCTAVES_PER_STRETCH_STEP * stretch.x);
}

mat2 stretch_matrix(vec3 stretch) {
    vec2 shear = SHEAR_PER_STRETCH_STEP * stretch.yz;
    float diagonal = sqrt(1.0 + dot(shear, shear));
    return exp2(OCTAVES_PER_STRETCH_STEP * stretch.x) * mat2(diagonal + shear.x, shear.y, shear.y, diagonal - shear.x);
}

const float FIRST_STRETCH_FADE = 0.45;  // Less than this changes no hair.

// How far each of the three numbers has faded to its next step. Fades start late, so that the slight stretch of a
// talking face changes no hair, and end early, so that most pixels need only one pattern.
vec3 stretch_fades(vec3 stretch) {
    return clamp((fract(abs(stretch)) - FIRST_STRETCH_FADE) / 0.4, 0.0, 1.0);
}
