// Poses and views each vertex that the refined coat adds, from the corners of the triangle that it lies on.

#include "common/compute.glsl"
#include "shells/view.glsl"

layout(binding = BLENDS_UNIT) uniform usamplerBuffer blends;  // As CoatBlend in app/render/skin/refined_coat.h.
layout(binding = REFINED_POSED_IMAGE) writeonly uniform imageBuffer out_posed;

// Its hair passes through the flat shells between the corners' hairs at two heights.
Posed blend_hairs(ivec3 corners, vec3 weights) {
    const vec2 HEIGHTS = vec2(0.35, 0.85);
    vec3 root = vec3(0);
    vec3 low = vec3(0);
    vec3 high = vec3(0);
    vec2 spans = vec2(0);
    float longest = 0.0;
    for (int corner = 0; corner < 3; ++corner) {
        Posed vertex = posed(corners[corner]);
        vec3 own_low = vertex.fur_normal.xyz + HEIGHTS.x * vertex.bend.xyz;
        vec3 own_high = vertex.fur_normal.xyz + HEIGHTS.y * vertex.bend.xyz;
        // A bare corner counts a little, so that the hair always has a direction.
        float share = weights[corner] * (vertex.root.w + 1e-6 * frame.avatar_height);
        root += weights[corner] * vertex.root.xyz;
        low += share * unit(own_low);
        high += share * unit(own_high);
        spans += weights[corner] * vec2(length(own_low), length(own_high));
        longest = max(longest, weights[corner] * vertex.root.w);
    }
    vec3 bend = (spans.y * unit(high) - spans.x * unit(low)) / (HEIGHTS.y - HEIGHTS.x);
    vec3 normal = spans.x * unit(low) - HEIGHTS.x * bend;
    float hair_length = longest > 0.0 ? 0.5 * (length(low) + length(high)) : 0.0;
    return Posed(vec4(root, hair_length), vec4(unit(normal), 0), vec4(bend / max(length(normal), 0.1), 0), vec4(0));
}

void main() {
    int index;
    if (!take_item(index)) {
        return;
    }
    int own = joined_vertex(index);
    ivec3 corners = ivec3(texelFetch(blends, 2 * own).xyz);
    vec3 weights = uintBitsToFloat(texelFetch(blends, 2 * own + 1).xyz);
    Posed vertex = blend_hairs(corners, weights);
    imageStore(out_posed, 4 * own, vertex.root);
    imageStore(out_posed, 4 * own + 1, vertex.fur_normal);
    imageStore(out_posed, 4 * own + 2, vertex.bend);

    corners += surface.first_vertex;
    View view = View(blend_texels(view_texels, corners, weights, 3, 0), blend_texels(view_texels, corners, weights, 3, 1),
                     blend_texels(view_texels, corners, weights, 3, 2));
    write_view(index, vertex, view, view.facing == vec4(0));
}
