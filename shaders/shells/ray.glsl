// The pixel's ray through the layers of one span, and the sums of the hair that it meets.

#include "common/coat_inputs.glsl"
#include "shading/hair_pattern.glsl"
#include "shells/bindings.glsl"

in vec2 v_chart;
in vec3 v_root_pixel;
in float v_fade;
in float v_rim_presence;
flat in vec3 v_span;
noperspective in vec2 v_shift_bottom;
#if CAN_STRETCH
in vec3 v_stretch;
#endif
#if IS_MERGED
in float v_colour_reach;
noperspective in vec2 v_shift_top;
noperspective in vec2 v_bow;
#endif

// Less shows of what is deep in the coat, so steps there can be longer.
const float PIXELS_PER_STEP_AT_TIPS = 1.6;
const float PIXELS_PER_STEP_AT_ROOTS = HAS_PATTERN != 0 ? 3.2 : 1.6;
const float MOST_STEPS_PER_LAYER = HAS_PATTERN != 0 ? 4.0 : 1.0;
const float LEAST_STEPS_PER_COAT = HAS_PATTERN != 0 ? 8.0 : 16.0;
const float OPAQUE_ENOUGH = 0.985;

// The ray, from the top of the span at t = 0 to its bottom at t = 1. At t it meets the hair of the fragment that is
// ray_at(t) pixels from this one.
struct Ray {
    vec2 top;
    vec2 down;
    vec2 bow;
    float steps;       // How many it should take.
    float step_share;  // 1 / steps.
    vec2 step_limits;  // The least and the most of the span that one step may take.
    float unfolded;    // 0 where the shells fold over within the span, so that the ray is only a guess.
};

vec2 ray_at(vec2 top, vec2 down, vec2 bow, float t) {
    return top + t * (down + (1.0 - t) * bow);
}

// Finds the fragment that lands on this pixel when every fragment moves by its `shift`.
vec2 undo_shift(vec2 shift, inout float unfolded) {
    mat2 moved = mat2(1) + gradient_of(shift);
    unfolded = min(unfolded, saturate(0.5 + 2.0 * determinant(moved)));
    // Where the triangle folds over there is no such fragment; the limit keeps the guess near.
    return -(mat2(moved[1][1], -moved[0][1], -moved[1][0], moved[0][0]) * shift) / max(determinant(moved), 0.5);
}

Ray find_ray() {
    Ray ray;
    ray.unfolded = 1.0;
#if IS_MERGED
    ray.top = undo_shift(v_shift_top, ray.unfolded);
    ray.bow = -4.0 * v_bow;
#else
    ray.top = vec2(0);
    ray.bow = vec2(0);
#endif
    ray.down = undo_shift(v_shift_bottom, ray.unfolded) - ray.top;
    float pixels_per_step = mix(PIXELS_PER_STEP_AT_ROOTS, PIXELS_PER_STEP_AT_TIPS, saturate(1.4 * v_span.y));
    float most = MOST_STEPS_PER_LAYER * v_span.z;
    float least = clamp(LEAST_STEPS_PER_COAT * (v_span.y - v_span.x) / surface.coarseness, 1.0, most);
#if IS_MERGED && HAS_PATTERN
    // On a sliver, or where a shell folds, the ray seems to run far further than the hair is long.
    most = clamp(1.3 * distance(v_shift_top, v_shift_bottom) / (pixels_per_step * surface.coarseness), least, most);
#endif
    ray.steps = clamp(length(ray.down) / (pixels_per_step * surface.coarseness), least, most);
    ray.step_share = 1.0 / ray.steps;
    ray.step_limits = 1.0 / vec2(most, least);
    return ray;
}

// The hair along the ray so far, blended from front to back. All but `alpha` are sums, weighted by what each step added to it.
struct Accumulation {
    float alpha;
    float t;
    float t_squared;
    float tip_share;
    float tone;
};

void add_step(inout Accumulation sum, float transmittance, float t, float along, float tone) {
    float added = (1.0 - sum.alpha) * (1.0 - transmittance);
    sum = Accumulation(sum.alpha + added, sum.t + added * t, sum.t_squared + added * t * t,
                       sum.tip_share + added * tip_share_at(along), sum.tone + added * tone);
}

void add_share(inout Accumulation sum, Accumulation part, float share) {
    sum = Accumulation(sum.alpha + share * part.alpha, sum.t + share * part.t, sum.t_squared + share * part.t_squared,
                       sum.tip_share + share * part.tip_share, sum.tone + share * part.tone);
}

vec4 mask_at(Ray ray, float t, mat2 gradient) {
    return sample_mask(v_mask_uv + within_mask_reach(gradient * ray_at(ray.top, ray.down, ray.bow, t)), gradient);
}
