// Lights each point of each strand, finds its width in the picture, and gives each piece its key for the sort.
// Points are close enough together for the light between them to be blended.

#include "common/compute.glsl"
#include "shading/hair_colour.glsl"
#include "sort/keys.glsl"
#include "strands/root_colours.glsl"
#include "strands/strand_light.glsl"

layout(binding = SKIN_DEPTH_UNIT) uniform sampler2D skin_depth;
layout(binding = ROOT_COLOURS_UNIT) uniform usampler2D root_colours;
layout(binding = LOOKS_IMAGE) writeonly uniform uimageBuffer out_looks;  // As strands/strand.vert reads them.

float tone_of(int strand) {
    int leader = int(strand_record(strand, 0).w);
    float own = random_numbers(strand_record(strand, 1).w, 3u).x;
    float lock = random_numbers(strand_record(leader, 1).w, 4u).x;
    return 1.0 + strands.colour_variation * (0.9 * (own - 0.5) + 0.7 * (lock - 0.5));
}

// The margin allows for the strand's width, and for the skin's edge passing between two samples.
bool is_behind_skin(vec4 clip) {
    vec3 place = 0.5 + 0.5 * clip.xyz / max(clip.w, 1e-9);
    vec2 pixel = clamp(place.xy * 2.0 * frame.half_viewport, vec2(0), 2.0 * frame.half_viewport - 1.0);
    return place.z > texelFetch(skin_depth, ivec2(pixel), 0).x + 4.0 * frame.depth_per_pixel;
}

// From far to near, or MOST_BUCKETS if it cannot be seen.
int bucket_of(vec4 from, vec4 to, bool ends_hidden, float pixels_wide) {
    vec4 edges = (frame.half_viewport + pixels_wide + 1.0).xyxy;
    vec2 a = to_pixels(from);
    vec2 b = to_pixels(to);
    bool unseen = any(greaterThan(vec4(min(a, b), -max(a, b)), edges)) || !(min(from.w, to.w) > 0.0) ||
                  (ends_hidden && is_behind_skin(0.5 * (from + to)));
    float nearness = 0.5 + 0.5 * (frame.avatar_distance - 0.5 * (from.w + to.w)) / strands.depth_range;
    return unseen ? MOST_BUCKETS : int(saturate(nearness) * (float(MOST_BUCKETS) - 0.5));
}

void main() {
    int strand;
    if (!take_strand_item(strand)) {
        return;
    }
    float alpha;
    ivec2 root = ivec2(strand % ROOTS_IN_A_ROW, strands.first_root_row + strand / ROOTS_IN_A_ROW);
    SkinColour skin = unpack_root(texelFetch(root_colours, root, 0), alpha);
    alpha *= strands.alpha;
    vec3 tone = shell_tip_color * tone_of(strand);

    uvec4 here = texelFetch(strand_points, point_index(strand, 0));
    vec3 before = uintBitsToFloat(here.xyz);
    bool was_hidden = false;
    for (int point = 0; point <= strands.pieces; ++point) {
        uvec4 next = texelFetch(strand_points, point_index(strand, min(point + 1, strands.pieces)));
        vec3 position = uintBitsToFloat(here.xyz);
        vec3 after = uintBitsToFloat(next.xyz);
        vec4 coat = unpackSnorm4x8(here.w);
        float along = along_strand(point);
        vec3 pigment = tone * mix(strands.root_colour, strands.tip_colour, tip_share_at(along));
        vec3 lit = shade_strand(StrandPoint(position, unit(after - before), unit(coat.xyz), skin, pigment, coat.w));

        vec4 clip = project(position);
        vec4 clip_before = project(before);
        vec2 heading = unit(vec3(to_pixels(project(after)) - to_pixels(clip_before), 0)).xy;
        float pixels = min(half_width(strand, along, strands.drawn_cut) * frame.focal_pixels / max(clip.w, 1e-9), 1e3);
        // Roots fade in, so that no blunt end shows on the skin.
        imageStore(out_looks, point_index(strand, point),
                   uvec4(packSnorm2x16(vec2(-heading.y, heading.x)), floatBitsToUint(pixels), packUnorm2x16(lit.rg),
                         packUnorm2x16(vec2(lit.b, point == 0 ? 0.25 * alpha : alpha))));

        bool hidden = is_behind_skin(clip);
        if (point > 0) {
            // All the strands' first pieces come first, so that tips lie over roots at the same depth.
            write_key(strands.first_key + (point - 1) * strands.drawn + strand, alpha > 0.0,
                      bucket_of(clip_before, clip, was_hidden && hidden, 2.0 * pixels), 2 * point_index(strand, point - 1));
        }
        was_hidden = hidden;
        before = position;
        here = next;
    }
}
