// march_pattern() for a run of layers. It has many more steps than one layer has, so it does less in each: it takes two
// at a time, and works out only once what changes little along the ray.

// Near to exp(-optical_depth).
vec2 quick_transmittance(vec2 optical_depth) {
    return 1.0 / (1.0 + optical_depth * (1.0 + optical_depth * (0.42 + 0.3 * optical_depth)));
}

Accumulation march_pattern(Ray ray, vec2 chart, mat2 gradient, vec4 mask, mat2 mask_gradient) {
    vec2 top = (chart + gradient * ray.top) / TILE_HAIRS;
    vec2 down = gradient * ray.down;
    vec2 bow = gradient * ray.bow / TILE_HAIRS;
    MipPair mips = choose_mips(ray, gradient, length(down));
    vec2 limits = path_limits();
    float path = min(length(vec3(down, limits.x)), limits.y) * ray.unfolded;
    float extinction = SOLID_HAIR_GAIN * MOST_EXTINCTION * v_fade * square(saturate(v_rim_presence)) * path;
    float tufted = tufting(v_root.w * mask.a);
    float tip_fade = shell_tip_fade;
    vec2 start = down / TILE_HAIRS + bow;
    vec2 dither_frequency = mips.dither_frequency * TILE_HAIRS;
    float height = v_span.y - v_span.x;

    // There is no hair above the mask's length.
    float done = HAS_FINE_MASK != 0 ? 0.0 : saturate((v_span.y - mask.a) / height);
    vec2 per_length = vec2(1.0 / max(mask.a, 1e-4));
    vec2 density = vec2(extinction * mask.g);
    float clear = 1.0;
    Accumulation sum = Accumulation(0.0, 0.0, 0.0, 0.0, 0.0);
    do {
        bool is_coarser = fract(dot(top + done * (start - done * bow), dither_frequency)) < mips.coarser_share;
        float share = is_coarser ? mips.step_shares.y : mips.step_shares.x;
        // The last steps are shorter, so that the picture changes smoothly with the length of the others.
        share = min(share, 0.5 * (1.0 - done));
        vec2 t = done + vec2(0.5, 1.5) * share;
        done += 2.0 * share;
#if HAS_FINE_MASK
        mat2x4 masks = mat2x4(mask_at(ray, t.x, mask_gradient), mask_at(ray, t.y, mask_gradient));
        per_length = 1.0 / max(vec2(masks[0].a, masks[1].a), 1e-4);
        density = extinction * vec2(masks[0].g, masks[1].g);
#endif
        vec2 along = (v_span.y - height * t) * per_length;
        vec2 slices = along * VOLUME_SLICES - 0.5;
        float level = mips.finer + float(is_coarser);
        vec4 first = textureLod(hair_volume, vec3(top + t.x * (start - t.x * bow), slices.x), level);
        vec4 second = textureLod(hair_volume, vec3(top + t.y * (start - t.y * bow), slices.y), level);
        vec4 hairs = mix(vec4(first.zw, second.zw), vec4(first.xy, second.xy), tufted);

        vec2 weights = share * density * (1.0 - tip_fade * along * along) * step(along, vec2(1.001));
        vec2 through = quick_transmittance(weights * hairs.xz);
        vec2 added = clear * vec2(1, through.x) * (1.0 - through);
        clear *= through.x * through.y;
        // The thicker the hair, the nearer to the start of the step most of it is met.
        t -= 0.17 * share * (1.0 - through);
        sum.t += dot(added, t);
        sum.t_squared += dot(added * t, t);
        sum.tip_share += dot(added, vec2(tip_share_at(along.x), tip_share_at(along.y)));
        sum.tone += dot(added, hairs.yw);
    } while (done < 0.999 && clear > 1.0 - OPAQUE_ENOUGH);
    sum.alpha = 1.0 - clear;
    return sum;
}
