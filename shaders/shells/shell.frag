// Follows the pixel's ray down through the layers of this span, gathers the hair that it meets, and shades that once.
//
// With a pattern, a layer stands for the whole slab under it: sampling along the ray's path through the slab draws
// each hair as a stroke and not as a stack of dots.

#include "common/coat_inputs.glsl"
#include "common/skin_edge.glsl"
#include "shading/hair_pattern.glsl"
#include "shells/bindings.glsl"
#include "shells/shell_uniforms.glsl"
#include "shells/stretch.glsl"

in vec2 v_chart;
in float v_fade;
in float v_rim_presence;
flat in vec3 v_span;
noperspective in vec2 v_shift_bottom;
#if CAN_STRETCH
in vec3 v_stretch;
#endif
#if IS_MERGED
noperspective in vec2 v_shift_top;
noperspective in vec2 v_bow;
#endif

layout(binding = HAIR_VOLUME_UNIT) uniform sampler2DArray hair_volume;
layout(location = COLOUR_OUTPUT) out vec4 premultiplied;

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
};

vec2 ray_at(vec2 top, vec2 down, vec2 bow, float t) {
    return top + t * (down + (1.0 - t) * bow);
}

// Finds the fragment that lands on this pixel when every fragment moves by its `shift`.
vec2 undo_shift(vec2 shift) {
    mat2 moved = mat2(1) + mat2(dFdx(shift), dFdy(shift));
    // Where the triangle folds over there is no such fragment; the limit keeps the guess near.
    return -(mat2(moved[1][1], -moved[0][1], -moved[1][0], moved[0][0]) * shift) / max(determinant(moved), 0.5);
}

Ray find_ray() {
    Ray ray;
#if IS_MERGED
    ray.top = undo_shift(v_shift_top);
    ray.bow = -4.0 * v_bow;
#else
    ray.top = vec2(0);
    ray.bow = vec2(0);
#endif
    ray.down = undo_shift(v_shift_bottom) - ray.top;
    float pixels_per_step = mix(PIXELS_PER_STEP_AT_ROOTS, PIXELS_PER_STEP_AT_TIPS, saturate(1.4 * v_span.y));
    float most = MOST_STEPS_PER_LAYER * v_span.z;
    float least = clamp(LEAST_STEPS_PER_COAT * (v_span.y - v_span.x) / surface.coarseness, 1.0, most);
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

#if HAS_PATTERN

// How far a ray runs through hair over this span's height, in distances between hairs.
// x: the least, even when it runs along the hairs, as none is truly straight.
// y: the most; a shell is flat to the ray that grazes it, but the coat curves away.
vec2 path_limits() {
    float hair_length = v_root.w * shell_density;
    return (v_span.y - v_span.x) * vec2(2.0 + 0.3 * hair_length, 4.0 * hair_length);
}

// The two mip levels that a ray reads. Reading one costs half of blending two, so each step picks one by a dither. The
// dither follows the place in the pattern, so that a hair is read at one level from root to tip.
struct MipPair {
    float finer;
    float coarser_share;
    vec2 dither_frequency;  // It keeps its size on the screen, and changes only where all steps read one level.
    vec2 step_shares;       // Of the span, at each level.
};

// A step that is longer than this passes between the texels that it should have met, and draws a hair as a row of dots.
const float TEXELS_PER_STEP = 1.25;

// `sideways` is how far the ray runs across the pattern.
MipPair choose_mips(Ray ray, mat2 gradient, float sideways) {
    const vec2 DITHER_CYCLES_PER_TEXEL = vec2(0.063, 0.047);  // Along no axis, and about 12 texels long.
    float hairs_per_pixel = sideways / max(length(ray.down), 1e-6);
    float long_axis = max(length(gradient[0]), length(gradient[1]));
    float footprint = max(max(sqrt(abs(determinant(gradient))), 0.6 * long_axis),
                          max(1.1 * hairs_per_pixel, sideways * ray.step_share / TEXELS_PER_STEP));
    float lod = log2(max(footprint * TEXELS_PER_HAIR, 1.0));
    float finer = floor(lod);
    float texel = exp2(finer) / TEXELS_PER_HAIR;
    vec2 step_shares = vec2(1, 2) * TEXELS_PER_STEP * texel / max(sideways, 1e-6);
    return MipPair(finer, lod - finer, DITHER_CYCLES_PER_TEXEL / texel,
                   clamp(step_shares, ray.step_limits.x, ray.step_limits.y));
}

// `chart` is where the fragment lies in the pattern, and `gradient` the change of that to the next pixel in x and in y.
Accumulation march_pattern(Ray ray, vec2 chart, mat2 gradient, vec4 mask, mat2 mask_gradient) {
    vec2 top = chart + gradient * ray.top;
    vec2 down = gradient * ray.down;
    vec2 bow = gradient * ray.bow;
    MipPair mips = choose_mips(ray, gradient, length(down));
    float tufted = tufting(v_root.w * mask.a);
    float tip_fade = shell_tip_fade;

    // The volume stores hair as an even extinction, which lets light through where a solid hair would stop it all.
    // This factor, chosen by eye, makes up for that.
    const float SOLID_HAIR_GAIN = 1.6;
    float extinction_scale = SOLID_HAIR_GAIN * MOST_EXTINCTION * v_fade * square(saturate(v_rim_presence));
    vec2 limits = path_limits();

    Accumulation sum = Accumulation(0.0, 0.0, 0.0, 0.0, 0.0);
    vec2 root = top;
    for (float left = 1.0; left > 1e-3 && sum.alpha < OPAQUE_ENOUGH;) {
        bool is_coarser = fract(dot(root, mips.dither_frequency)) < mips.coarser_share;
        // The last step is a part of one, so that the picture changes smoothly with the length of the steps.
        float share = min(is_coarser ? mips.step_shares.y : mips.step_shares.x, left);
        float middle = 1.0 - left + 0.5 * share;
        left -= share;
        float h = mix(v_span.y, v_span.x, middle);
#if HAS_FINE_MASK
        mask = mask_at(ray, middle, mask_gradient);
#endif
        float along = h / max(mask.a, 1e-4);
        root = ray_at(top, down, bow, middle);
        vec3 place = vec3(root / TILE_HAIRS, along * VOLUME_SLICES - 0.5);
        vec2 hair = pick_form(textureLod(hair_volume, place, mips.finer + float(is_coarser)), tufted);
        float path = share * min(length(vec3(down + (1.0 - 2.0 * middle) * bow, limits.x)), limits.y);
        float optical_depth = extinction_scale * hair.x * path * mask.g * tip_fading(along, tip_fade);
        // The thicker the hair, the nearer to the start of the step most of it is met.
        float t = middle - share * (0.5 - 1.0 / (2.0 + 0.4 * optical_depth));
        add_step(sum, along <= 1.0 ? exp(-optical_depth) : 1.0, t, along, hair.y);
    }
    return sum;
}

Accumulation march(Ray ray, vec4 mask, mat2 mask_gradient) {
    mat2 gradient = mat2(dFdx(v_chart), dFdy(v_chart));
#if CAN_STRETCH
    // A threshold rises from 0 to 1, and each fade is at its next step until the threshold passes it. That gives at
    // most four patterns, and their shares. Skin that is not stretched has one.
    vec3 fades = stretch_fades(v_stretch);
    Accumulation sum = Accumulation(0.0, 0.0, 0.0, 0.0, 0.0);
    float squared_shares = 0.0;
    for (float threshold = 0.0; threshold < 1.0;) {
        bvec3 is_next = greaterThan(fades, vec3(threshold));
        mat2 stretch = stretch_matrix(trunc(v_stretch) + sign(v_stretch) * vec3(is_next));
        vec3 ends = mix(vec3(1), fades, is_next);
        float end = min(ends.x, min(ends.y, ends.z));
        add_share(sum, march_pattern(ray, stretch * v_chart, stretch * gradient, mask, mask_gradient), end - threshold);
        squared_shares += square(end - threshold);
        threshold = end;
    }
    // A mix of random tones is nearer to the average than each is. The power -0.5 would give it their spread (Heitz
    // and Neyret, 2018), but a mix also covers more of the skin.
    sum.tone = mix(0.5 * sum.alpha, sum.tone, pow(squared_shares, -0.35));
    return sum;
#else
    return march_pattern(ray, v_chart, gradient, mask, mask_gradient);
#endif
}

#else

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

#endif

void main() {
    pass_uniforms();
    Ray ray = find_ray();
    mat2 base_gradient = mat2(dFdx(v_base_uv), dFdy(v_base_uv));
    mat2 shade_gradient = mat2(dFdx(v_shade_uv), dFdy(v_shade_uv));
    mat2 emissive_gradient = mat2(dFdx(v_emissive_uv), dFdy(v_emissive_uv));
    mat2 mask_gradient = mat2(dFdx(v_mask_uv), dFdy(v_mask_uv));
    vec4 mask = mask_at(ray, HAS_PATTERN != 0 ? 0.5 : 0.5 - 0.5 / v_span.z, mask_gradient);
#if IS_MERGED && !HAS_PATTERN
    mat2x3 normal_gradient = mat2x3(dFdx(v_fur_normal), dFdy(v_fur_normal));
#endif
    Accumulation sum = march(ray, mask, mask_gradient);
    if (sum.alpha < 0.002) {
        discard;  // It would hide the fur behind it, through the depth buffer.
    }

    float t = sum.t / sum.alpha;
    vec2 met = ray_at(ray.top, ray.down, ray.bow, t);
    vec4 base = sample_base(v_base_uv + base_gradient * met, base_gradient) * v_tint;
#if IS_ALPHA_MASKED || IS_ALPHA_BLENDED
    if (presence(base.a) < 0.002) {
        discard;  // As above.
    }
#endif
    float depth = max(canopy_height(mask, v_mask_uv, mask_gradient) - mix(v_span.y, v_span.x, t), 0.0);
    float spread = max(sum.t_squared / sum.alpha - t * t, 0.0) * square(v_span.y - v_span.x);
    SkinColour skin = SkinColour(base.rgb, sample_shade(v_shade_uv + shade_gradient * met, shade_gradient) * v_tint.rgb,
                                 sample_emission(v_emissive_uv + emissive_gradient * met, emissive_gradient));
    HairPoint point = HairPoint(skin, v_root.w, sum.tip_share / sum.alpha, depth, spread, sum.tone / sum.alpha);
#if IS_MERGED && !HAS_PATTERN
    // Plain shells are met at the top of the span, well away from this fragment's own hair.
    vec3 normal = unit(v_fur_normal + normal_gradient * met);
    CoatLight light = light_coat(v_root, normal, v_bend, mask);
#else
    CoatLight light = fragment_light(mask);
#endif
    vec3 colour = across_skin_seam(shade_hair(seen_side_on(point, v_side_on), light), v_root.xyz);
    premultiplied = vec4(behind_skin_step(colour), 1) * (sum.alpha * presence(base.a));
}
