// Keeps the fins that are in view and at the outline.

#include "common/compute.glsl"
#include "common/fin.glsl"

layout(binding = 0) writeonly uniform uimageBuffer out_buckets;

void main() {
    int index = item_index();
    if (index >= surface.fin_count) {
        return;
    }
    Fin fin = find_fin(index);
    uint outside = outside_bits(fin.root.xyz, fin.root.w + FIN_WIDTH * surface.fin_spacing);
    imageStore(out_buckets, index, uvec4(fin.alpha > 0.01 && outside == 0u ? 0u : NOT_DRAWN));
}
