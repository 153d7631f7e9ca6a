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
    vec3 normal = vec3(0);
    for (int corner = 0; corner < 3; ++corner) {
        Posed vertex = posed(corners[corner]);
        vec3 own_low = vertex.fur_normal.xyz + HEIGHTS.x * vertex.bend.xyz;
        vec3 own_high = vertex.fur_normal.xyz + HEIGHTS.y * vertex.bend.xyz;
        root += weights[corner] * vertex.root.xyz;
        low += weights[corner] * vertex.root.w * unit(own_low);
        high += weights[corner] * vertex.root.w * unit(own_high);
        normal += weights[corner] * vertex.fur_normal.xyz;
    }
    normal = unit(normal);
    vec3 bend = blend_texels(posed_texels, surface.first_vertex + corners, weights, 4, 2).xyz;
    return Posed(vec4(root, 0.5 * (length(low) + length(high))), vec4(normal, 0), vec4(bend, 0), vec4(normal, 0));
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
