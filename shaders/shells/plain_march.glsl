// Steps along a ray through layers that have no pattern.

#include "shells/ray.glsl"

// The last step is a part of one, so that the picture changes smoothly with the number of steps.
// x: its share of the span; y: the t of its middle.
vec2 step_at(Ray ray, float done) {
    float share = min(ray.steps - done, 1.0) * ray.step_share;
    return vec2(share, done * ray.step_share + 0.5 * share);
}

Accumulation march(Ray ray, vec4 mask, mat2 mask_gradient) {
    float tip_fade = shell_tip_fade;
    float half_layer = 0.5 * (v_span.y - v_span.x) / v_span.z;

    Accumulation sum = Accumulation(0.0, 0.0, 0.0, 0.0, 0.0);
    for (float done = 0.0; done < ray.steps && sum.alpha < OPAQUE_ENOUGH; ++done) {
        vec2 stride = step_at(ray, done);
        float t = max(stride.y - 0.5 / v_span.z, 0.0);  // A plain layer is a sheet at the top of its slab.
        float h = mix(v_span.y, v_span.x, t);
#if HAS_FINE_MASK
        mask = mask_at(ray, t, mask_gradient);
#endif
        float along = saturate((h - half_layer) / max(mask.a, 1e-4));
        float alpha = mask.g * (1.0 - square(square(along))) * v_fade * tip_fading(along, tip_fade);
        float transmittance = pow(max(1.0 - alpha, 1e-6), stride.x * v_span.z);
        add_step(sum, h <= mask.a + 1e-4 ? transmittance : 1.0, t, along, 0.5);
    }
    return sum;
}
