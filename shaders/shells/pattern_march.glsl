// Steps along a ray through the hair pattern. A layer stands for the whole slab under it: sampling along the ray's path
// through the slab draws each hair as a stroke and not as a stack of dots.

#include "shells/ray.glsl"
#include "shells/stretch.glsl"

layout(binding = HAIR_VOLUME_UNIT) uniform sampler2DArray hair_volume;

// The volume stores hair as an even extinction, which lets light through where a solid hair would stop it all.
// This factor, chosen by eye, makes up for that.
const float SOLID_HAIR_GAIN = 1.6;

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
    float lod = rough_log2(max(footprint * TEXELS_PER_HAIR, 1.0));
    float finer = floor(lod);
    float texel = whole_exp2(finer) / TEXELS_PER_HAIR;
    vec2 step_shares = vec2(1, 2) * TEXELS_PER_STEP * texel / max(sideways, 1e-6);
    return MipPair(finer, lod - finer, DITHER_CYCLES_PER_TEXEL / texel,
                   clamp(step_shares, ray.step_limits.x, ray.step_limits.y));
}

#if IS_MERGED
#include "shells/merged_steps.glsl"
#else

// `chart` is where the fragment lies in the pattern, and `gradient` the change of that to the next pixel in x and in y.
Accumulation march_pattern(Ray ray, vec2 chart, mat2 gradient, vec4 mask, mat2 mask_gradient) {
    vec2 top = chart + gradient * ray.top;
    vec2 down = gradient * ray.down;
    vec2 bow = gradient * ray.bow;
    MipPair mips = choose_mips(ray, gradient, length(down));
    float tufted = tufting(v_root.w * mask.a);
    float tip_fade = shell_tip_fade;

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

#endif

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
    // A mix of random tones is nearer to the average than each is. All of this factor would give it their spread (Heitz
    // and Neyret, 2018), but a mix also covers more of the skin.
    sum.tone = mix(0.5 * sum.alpha, sum.tone, mix(1.0, inversesqrt(squared_shares), 0.65));
    return sum;
#else
    return march_pattern(ray, v_chart, gradient, mask, mask_gradient);
#endif
}
