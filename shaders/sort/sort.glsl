// A counting sort of several lists at once, in four passes. Each list is cut into chunks, with a group for each.
//
// count.comp counts each chunk's items in each bucket. sum.comp turns those tallies into places within the bucket, and
// place.comp finds where each bucket starts. gather.comp then writes each item's indices to its place. Items of one
// bucket keep their order: appending with atomics would shuffle it from frame to frame, and blending would show that.

#include "common/work_groups.glsl"

layout(local_size_x = SORT_THREADS) in;

layout(binding = SORT_LISTS_UNIT) uniform usamplerBuffer lists;
layout(binding = SORT_KEYS_UNIT) uniform usamplerBuffer keys;
layout(r32ui, binding = SORT_TALLIES_IMAGE) uniform uimageBuffer tallies;  // By chunk, and then by bucket.
layout(r32ui, binding = SORT_TOTALS_IMAGE) uniform uimageBuffer totals;    // By bucket.

// Mirrors GpuList in app/render/draw_sort.h.
struct List {
    int first_key;
    int buckets;
    int first_tally;
    int first_total;
    int chunks;
    int quads;
    int first_index;
    int first_draw;
    int draw_count;
};

List read_list(int index) {
    ivec4 a = ivec4(texelFetch(lists, 3 * index));
    ivec4 b = ivec4(texelFetch(lists, 3 * index + 1));
    return List(a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w, int(texelFetch(lists, 3 * index + 2).x));
}

int indices_per_item(List list) {
    return list.quads > 0 ? 6 * list.quads : 3;
}

int tally_of(List list, int chunk, int bucket) {
    return list.first_tally + chunk * list.buckets + bucket;
}

int own_thread() {
    return int(gl_LocalInvocationIndex);
}
