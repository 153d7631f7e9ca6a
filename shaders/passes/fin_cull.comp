// Keeps the fins that are in view and at the outline.

#include "common/compute.glsl"
#include "common/fin.glsl"

layout(std430, binding = 4) writeonly buffer Buckets { uint buckets[]; };

void main() {
    uint index = item_index();
    if (index >= surface.fin_count) {
        return;
    }
    Fin fin = find_fin(index);
    uint outside = outside_bits(fin.root.xyz, fin.root.w + FIN_WIDTH * surface.fin_spacing);
    buckets[index] = fin.alpha > 0.01 && outside == 0u ? 0u : NOT_DRAWN;
}
