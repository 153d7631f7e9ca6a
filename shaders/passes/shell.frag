// Follows the pixel's ray down through the layers of this span, gathers the hair that it meets, and lights that once.
//
// With a pattern, a layer stands for the whole slab under it: sampling along the ray's path through the slab draws
// each hair as a stroke and not as a stack of dots.

#include "shading/fur.glsl"
#include "shading/hair_pattern.glsl"
#define VARYING in
#include "common/coat_varyings.glsl"

in vec2 v_chart;
flat in vec2 v_layer_span;
noperspective in vec2 v_shift_bottom;
#if IS_MERGED
noperspective in vec2 v_shift_middle;
noperspective in vec2 v_shift_top;
#endif

layout(binding = 3) uniform sampler2DArray hair_volume;
layout(location = 0) out vec4 premultiplied;

const float PIXELS_PER_STEP = 1.3;
const float MOST_STEPS_PER_LAYER = HAS_PATTERN != 0 ? 4.0 : 1.0;
const float LEAST_STEPS_PER_COAT = HAS_PATTERN != 0 ? 6.0 : 16.0;

// The ray, from the top of the span at t = 0 to its bottom at t = 1. Its value is the offset, in pixels, to the
// fragment of this triangle whose hair the ray meets there.
struct Ray {
    vec2 top;
    vec2 slope;
    vec2 curve;
};

vec2 ray_at(Ray ray, float t) {
    return ray.top + t * (ray.slope + t * ray.curve);
}

// Finds the fragment that lands on this pixel when every fragment moves by its `shift`.
vec2 undo_shift(vec2 shift) {
    mat2 moved = mat2(1) + mat2(dFdx(shift), dFdy(shift));
    // Where the triangle folds over there is no such fragment; the limit keeps the guess near.
    return -(mat2(moved[1][1], -moved[0][1], -moved[1][0], moved[0][0]) * shift) / max(determinant(moved), 0.4);
}

Ray find_ray() {
    vec2 bottom = undo_shift(v_shift_bottom);
#if IS_MERGED
    vec2 top = undo_shift(v_shift_top);
    vec2 curve = 2.0 * (top + bottom) - 4.0 * undo_shift(v_shift_middle);
    return Ray(top, bottom - top - curve, curve);
#else
    return Ray(vec2(0), bottom, vec2(0));
#endif
}

// The hair that the ray has met. All but `alpha` are sums weighted by what each step added to it.
struct Met {
    float alpha;
    float t;
    float h;
    float along;
    float tone;
};

// How the ray runs through the pattern, which is the same for each of its steps.
struct Crossing {
    mat2 gradient;
    float lod;
    float tufted;
    float path_per_layer;
};

Crossing find_crossing(Ray ray, float layers, float steps, float hair_length) {
    Crossing crossing;
    crossing.gradient = mat2(dFdx(v_chart), dFdy(v_chart));
    float sideways = length(crossing.gradient * (ray.slope + ray.curve));
    // Steps run along the pixel's long axis on a slanted surface, and blur that way, so the shorter axis counts too.
    float long_axis = max(length(crossing.gradient[0]), length(crossing.gradient[1]));
    float footprint = max(sqrt(abs(determinant(crossing.gradient))), 0.6 * max(long_axis, sideways / steps));
    crossing.lod = log2(max(footprint * TEXELS_PER_HAIR, 1e-6));
    crossing.tufted = tufting(hair_length);

    // Seen from straight above, hairs still hide the skin: none is truly straight.
    const float LEAST_PATH = 2.2;
    // A shell is flat to the ray that grazes it, but the coat curves away.
    float longest_path = 4.0 * hair_length * shell_density;
    float path = min(sideways * surface.layers / layers, longest_path);
    crossing.path_per_layer = length(vec2(path, min(LEAST_PATH, longest_path))) / surface.layers;
    return crossing;
}

// x: the alpha of one layer of the pattern at this place; y: the tone.
vec2 pattern_at(Crossing crossing, vec2 offset, float along, float layer) {
    vec2 place = (v_chart + crossing.gradient * offset) / TILE_HAIRS;
    // Reading the nearest mip level costs half of reading two, and steps that round differently blend them anyway.
    float lod = crossing.lod + fract(layer * 0.618) - 0.5;
    vec2 hair = pick_form(textureLod(hair_volume, vec3(place, along * VOLUME_SLICES - 0.5), lod), crossing.tufted);
    const float OPAQUENESS = 1.6;  // Of a hair, against one that stops every ray that hits it in a thin gas.
    return vec2(1.0 - exp(-OPAQUENESS * MOST_EXTINCTION * hair.x * crossing.path_per_layer), hair.y);
}

Met march(Ray ray, vec4 mask, mat2 mask_gradient, float facing) {
    float layers = v_layer_span.y - v_layer_span.x;
    float steps = max(length(ray.slope + ray.curve) / PIXELS_PER_STEP, LEAST_STEPS_PER_COAT * layers / surface.layers);
    steps = clamp(steps, 1.0, MOST_STEPS_PER_LAYER * layers);
#if HAS_PATTERN
    Crossing crossing = find_crossing(ray, layers, steps, v_root.w * mask.a);
    // Each shell would show its own rim as a ring. With fins to draw the outline, they can fade sooner.
    float rim_fade = smoothstep(0.0, mix(0.12, 0.3, surface.fins_on), facing);
#endif

    Met met = Met(0.0, 0.0, 0.0, 0.0, 0.0);
    for (float done = 0.0; done < steps && met.alpha < 0.99; ++done) {
        // The last step is a part of one, so that the picture changes smoothly with the number of steps.
        float share = min(steps - done, 1.0) / steps;
        float t = done / steps + share / 2.0;
#if !HAS_PATTERN
        t = max(t - 0.5 / layers, 0.0);  // A plain layer is a sheet at the top of its slab.
#endif
        float layer = v_layer_span.y - t * layers;
        float h = layer_height(layer);
        vec2 offset = ray_at(ray, t);
#if HAS_FINE_MASK
        mask = sample_mask(v_mask_uv + mask_gradient * offset, mask_gradient);
#endif
        float along = min(h / max(mask.a, 1e-4), 1.0);
        float alpha = h <= mask.a + 1e-4 ? mask.g * fading(along, facing) : 0.0;
#if HAS_PATTERN
        vec2 hair = pattern_at(crossing, offset, along, layer);
        alpha *= hair.x * rim_fade;
        float tone = hair.y;
#else
        alpha *= 1.0 - square(square(max(along - 0.5 / surface.layers, 0.0)));
        float tone = 0.5;
#endif
        float added = (1.0 - met.alpha) * (1.0 - pow(max(1.0 - alpha, 1e-6), share * layers));
        met = Met(met.alpha + added, met.t + added * t, met.h + added * h, met.along + added * along,
                  met.tone + added * tone);
    }
    return met;
}

void main() {
    Ray ray = find_ray();
    mat2 base_gradient = mat2(dFdx(v_base_uv), dFdy(v_base_uv));
    mat2 mask_gradient = mat2(dFdx(v_mask_uv), dFdy(v_mask_uv));
    vec2 mask_place = v_mask_uv + mask_gradient * ray_at(ray, 0.5);
    vec4 mask = sample_mask(mask_place, mask_gradient);
    vec3 normal = unit(v_fur_normal);

    Met met = march(ray, mask, mask_gradient, dot(normal, unit(frame.eye - v_root.xyz)));
    float mean = 1.0 / max(met.alpha, 1e-6);
    float h = met.h * mean;
    vec4 base = sample_base(v_base_uv + base_gradient * ray_at(ray, met.t * mean), base_gradient) * v_tint;
    float depth = max(canopy_height(mask, mask_place, mask_gradient) - h, 0.0);
    vec3 colour = shade_fur(FurPoint(v_root, normal, v_bend, base.rgb, mask, h, met.along * mean, depth, met.tone * mean));

    // Fur with no length would only paint over the skin.
    float grown = saturate(50.0 * v_root.w / shell_length);
    premultiplied = vec4(colour, 1) * (met.alpha * grown * presence(base.a));
}
