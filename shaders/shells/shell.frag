// Follows the pixel's ray down through the layers of this span, gathers the hair that it meets, and shades that once.

#include "common/skin_edge.glsl"
#include "shells/ray.glsl"
#include "shells/shell_uniforms.glsl"
#if HAS_PATTERN
#include "shells/pattern_march.glsl"
#else
#include "shells/plain_march.glsl"
#endif

layout(location = COLOUR_OUTPUT) out vec4 premultiplied;

// Where the root of the hair at t lies, in pixels from this fragment's own.
vec2 root_at(Ray ray, float t) {
    vec2 offset = ray_at(ray.top, ray.down, ray.bow, t);
#if IS_MERGED
    offset *= min(1.0, v_colour_reach * inversesqrt(dot(offset, offset) + 1e-9));
#endif
    return offset;
}

SkinColour colour_at(vec2 offset, mat2 base_gradient, mat2 shade_gradient, mat2 emissive_gradient, out float alpha) {
    vec4 base = sample_base(v_base_uv + base_gradient * offset, base_gradient) * v_tint;
    alpha = base.a;
    return SkinColour(base.rgb, sample_shade(v_shade_uv + shade_gradient * offset, shade_gradient) * v_tint.rgb,
                      sample_emission(v_emissive_uv + emissive_gradient * offset, emissive_gradient));
}

void main() {
    pass_uniforms();
    Ray ray = find_ray();
    mat2 base_gradient = gradient_of(v_base_uv);
    mat2 shade_gradient = gradient_of(v_shade_uv);
    mat2 emissive_gradient = gradient_of(v_emissive_uv);
    mat2 mask_gradient = gradient_of(v_mask_uv);
    vec4 mask = mask_at(ray, HAS_PATTERN != 0 ? 0.5 : 0.5 - 0.5 / v_span.z, mask_gradient);
#if IS_MERGED && !HAS_PATTERN
    mat2x3 normal_gradient = mat2x3(dFdx(v_fur_normal), dFdy(v_fur_normal));
#endif
    Accumulation sum = march(ray, mask, mask_gradient);
    if (sum.alpha < 0.002) {
        discard;  // It would hide the fur behind it, through the depth buffer.
    }

    float t = sum.t / sum.alpha;
    float variance = max(sum.t_squared / sum.alpha - t * t, 0.0);
    float alpha;
#if IS_MERGED && HAS_PATTERN && HAS_BASE_TEXTURE
    // The hairs that it met may grow from both sides of a marking's edge.
    float other_alpha;
    SkinColour upper = colour_at(root_at(ray, t - sqrt(variance)), base_gradient, shade_gradient, emissive_gradient, alpha);
    SkinColour lower = colour_at(root_at(ray, t + sqrt(variance)), base_gradient, shade_gradient, emissive_gradient, other_alpha);
    SkinColour skin = SkinColour(mix(upper.base, lower.base, 0.45), mix(upper.shade, lower.shade, 0.45),
                                 mix(upper.emission, lower.emission, 0.45));
    alpha = mix(presence(alpha), presence(other_alpha), 0.45);
#else
    SkinColour skin = colour_at(root_at(ray, t), base_gradient, shade_gradient, emissive_gradient, alpha);
    alpha = presence(alpha);
#endif
#if IS_ALPHA_MASKED || IS_ALPHA_BLENDED
    if (alpha < 0.002) {
        discard;  // As above.
    }
#endif
    float depth = max(canopy_height(mask, v_mask_uv, mask_gradient) - mix(v_span.y, v_span.x, t), 0.0);
    HairPoint point = HairPoint(skin, v_root.w, sum.tip_share / sum.alpha, depth, variance * square(v_span.y - v_span.x),
                                sum.tone / sum.alpha);
#if IS_MERGED && !HAS_PATTERN
    // Plain shells are met at the top of the span, well away from this fragment's own hair.
    vec3 normal = unit(v_fur_normal + normal_gradient * ray_at(ray.top, ray.down, ray.bow, t));
    CoatLight light = light_coat(v_root, normal, v_bend, mask);
#else
    CoatLight light = fragment_light(mask);
#endif
    vec3 colour = across_skin_seam(shade_hair(seen_side_on(point, v_side_on), light), v_root_pixel.xy / v_root_pixel.z);
    premultiplied = vec4(behind_skin_step(colour), 1) * (sum.alpha * alpha);
}
