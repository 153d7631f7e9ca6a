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
    float reach = fin.root.w + FIN_WIDTH * surface.fin_spacing;
    float margin = reach * (1.0 + frame.focal_pixels / min(frame.half_viewport.x, frame.half_viewport.y));
    buckets[index] = fin_alpha(fin) > 0.004 && outside_bits(project(fin.root.xyz), margin) == 0u ? 0u : NOT_DRAWN;
}
