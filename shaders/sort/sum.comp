// One thread for each bucket of each list.

#include "sort/sort.glsl"

void main() {
    WorkGroup group = own_group();
    List list = read_list(group.part);
    int bucket = group.first_item + own_thread();
    if (bucket >= list.buckets) {
        return;
    }
    uint sum = 0u;
    for (int chunk = 0; chunk < list.chunks; ++chunk) {
        uint count = imageLoad(tallies, tally_of(list, chunk, bucket)).x;
        imageStore(tallies, tally_of(list, chunk, bucket), uvec4(sum));
        sum += count;
    }
    imageStore(totals, list.first_total + bucket, uvec4(sum));
}
