// Grows each guide from the posed skin, and swings it with the ropes that it follows. It runs for the guides at the
// mesh's vertices, and then for the LOD guides between them.

#include "common/coat_buffers.glsl"
#include "common/compute.glsl"
#include "strands/guide_curve.glsl"

layout(location = LOD_GUIDES_LOCATION) uniform bool lod_guides;
layout(location = IS_TOUCHED_LOCATION) uniform bool is_touched;
layout(binding = TOUCH_MARKS_UNIT) uniform samplerBuffer touch_marks;
layout(binding = CURVES_IMAGE) writeonly uniform imageBuffer out_curves;

GuidePlace place_guide(uvec4 where, vec2 comb) {
    ivec3 corners = corners_of(int(where.x));
    vec3 weights = all_weights(where.yz);
    mat3 sums = mat3(0);
    for (int i = 0; i < 3; ++i) {
        Posed vertex = posed(corners[i]);
        sums += weights[i] * mat3(vertex.root.xyz, vertex.fur_normal.xyz, posed_tangent(vertex));
    }
    vec3 normal = unit(sums[1]);
    vec3 tangent = unit(sums[2] - normal * dot(sums[2], normal));
    vec3 root = sums[0] + normal * strands.displacement;
    float reach = uintBitsToFloat(where.w) * strands.height;
    // kept_outside() keeps a gap of up to 0.35 of its length.
    return GuidePlace(root, normal, tangent, strands.comb_scale * (comb.x * tangent + comb.y * cross(normal, tangent)),
                      reach, colliders_near(root, 1.35 * reach));
}

// The lean and the press that touch/touch.comp has left at a guide's root.
vec4 touch_at(uvec4 where) {
    if (!is_touched) {
        return vec4(0);
    }
    return blend_texels(touch_marks, surface.first_vertex + corners_of(int(where.x)), all_weights(where.yz), 2, 1);
}

void main() {
    int guide;
    if (!take_strand_item(guide)) {
        return;
    }
    uvec4 record[4];
    for (int i = 0; i < 4; ++i) {
        record[i] = guide_record(guide, i);
    }
    float lod_rank = uintBitsToFloat(record[3].w);
    if (lod_guides != (lod_rank >= 0.0)) {
        return;
    }
    GuidePlace place = place_guide(record[0], uintBitsToFloat(record[1].xy));
    ivec3 ropes = strands.first_swing + ivec3(record[1].zw, record[2].x) * strands.segments;
    vec3 rope_weights = uintBitsToFloat(record[2].yzw);
    ivec3 parents = curve_starts(record[3].xyz);
    float own_shape = saturate(4.0 * strands.guide_lod - 3.0 * lod_rank);

    int start = curve_start(guide);
    imageStore(out_curves, start + CURVE_ROOT, vec4(place.root, place.reach));
    imageStore(out_curves, start + CURVE_NORMAL, vec4(place.normal, 0));
    imageStore(out_curves, start + CURVE_TANGENT, vec4(place.tangent, 0));

    float stride = place.reach / float(strands.segments);
    vec3 direction = first_direction(place);
    vec3 groomed = place.root;
    vec3 swung = place.root;
    vec4 touch = touch_at(record[0]);
    for (int segment = 0; segment < strands.segments; ++segment) {
        direction = next_direction(direction, groomed, segment, place);
        groomed += direction * stride;
        vec3 swing = mat3(texelFetch(rope_swings, ropes.x + segment).xyz, texelFetch(rope_swings, ropes.y + segment).xyz,
                          texelFetch(rope_swings, ropes.z + segment).xyz) * rope_weights;
        vec3 heading = direction + swing;
        heading += 1.6 * touch.xyz - 0.85 * touch.w * place.normal * max(dot(heading, place.normal), 0.0);
        swung += kept_outside(unit(heading), swung, segment, place) * stride;
        vec3 offset = (swung - place.root) / place.reach;
        if (lod_guides) {
            offset = mix(blend_curves(parents, all_weights(record[0].yz), 3 + segment), offset, own_shape);
        }
        imageStore(out_curves, start + 3 + segment, vec4(offset, 0));
    }
}
