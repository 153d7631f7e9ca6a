// Keeps the fins that are in view and at the outline, in buckets from far to near.

#include "common/compute.glsl"
#include "shells/fin.glsl"
#include "sort/keys.glsl"

void main() {
    int index;
    if (!take_item(index)) {
        return;
    }
    Fin fin = find_fin(index);
    uint outside = outside_bits(fin.root.xyz, fin.root.w + fin_width(fin));
    float nearness = (frame.avatar_distance - project(fin.root.xyz).w) / (0.6 * frame.avatar_height);
    int bucket = int(clamp(float(FIN_DEPTHS) * nearness + 3.0, 0.0, float(FIN_DEPTHS - 1)));
    write_key(surface.first_fin_key + index, fin.alpha > 0.01 && outside == 0u, bucket, 2 * (FIN_SEGMENTS + 1) * index);
}
