#include "sort/sort.glsl"

shared uint counts[MOST_BUCKETS];

void main() {
    WorkGroup group = own_group();
    List list = read_list(group.part);
    for (int bucket = own_thread(); bucket < list.buckets; bucket += SORT_THREADS) {
        counts[bucket] = 0u;
    }
    barrier();

    int end = min(group.first_item + SORT_CHUNK, group.end);
    for (int item = group.first_item + own_thread(); item < end; item += SORT_THREADS) {
        int bucket = int(texelFetch(keys, list.first_key + item).x);
        if (bucket < list.buckets) {
            atomicAdd(counts[bucket], 1u);
        }
    }
    barrier();

    for (int bucket = own_thread(); bucket < list.buckets; bucket += SORT_THREADS) {
        imageStore(tallies, tally_of(list, group.first_item / SORT_CHUNK, bucket), uvec4(counts[bucket]));
    }
}
