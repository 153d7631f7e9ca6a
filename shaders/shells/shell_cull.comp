// Drops the triangles that are bare, out of view or turned away at every height, and puts each of the rest in the
// bucket of the merge level that all its corners have reached. The few stretched ones need a slower shader, so they have
// buckets of their own.

#include "common/compute.glsl"
#include "shells/view.glsl"
#include "sort/keys.glsl"

void main() {
    int triangle;
    if (!take_item(triangle)) {
        return;
    }
    int first = surface.first_shell_index + 3 * triangle;
    ivec3 corners = corners_at(first);
    uint at_all_corners = ~0u;
    uint at_any_corner = 0u;
    float level = 99.0;
    for (int corner = 0; corner < 3; ++corner) {
        vec4 merge = view_of(corners[corner]).merge;
        at_all_corners &= uint(merge.w);
        at_any_corner |= uint(merge.w);
        level = min(level, merge.x);
    }
    bool is_drawn = (at_all_corners & ~IS_STRETCHED) == 0u && (at_any_corner & FACES_AWAY) == 0u;
    int bucket = int(level) + ((at_any_corner & IS_STRETCHED) != 0u ? MERGE_LEVELS : 0);
    write_key(surface.first_triangle_key + triangle, is_drawn, bucket, first);
}
