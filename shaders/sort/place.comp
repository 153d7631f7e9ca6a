// One group for each list. It turns the buckets' totals into their starts, and writes the commands that draw them.

#include "sort/sort.glsl"

layout(binding = SORT_DRAWS_UNIT) uniform samplerBuffer draws;
layout(binding = SORT_OUTPUT_IMAGE) writeonly uniform uimageBuffer out_commands;

shared uint sums[SORT_THREADS];
shared uint starts[MOST_BUCKETS + 1];

void main() {
    List list = read_list(own_group().part);
    int share = (list.buckets + SORT_THREADS - 1) / SORT_THREADS;
    int first = own_thread() * share;
    int end = min(first + share, list.buckets);
    uint sum = 0u;
    for (int bucket = first; bucket < end; ++bucket) {
        sum += imageLoad(totals, list.first_total + bucket).x;
    }
    sums[own_thread()] = sum;
    barrier();

    uint start = 0u;
    for (int earlier = 0; earlier < own_thread(); ++earlier) {
        start += sums[earlier];
    }
    for (int bucket = first; bucket < end; ++bucket) {
        uint total = imageLoad(totals, list.first_total + bucket).x;
        imageStore(totals, list.first_total + bucket, uvec4(start));
        starts[bucket] = start;
        start += total;
    }
    if (own_thread() == SORT_THREADS - 1) {
        starts[list.buckets] = start;
    }
    barrier();

    uint size = uint(indices_per_item(list));
    for (int draw = list.first_draw + own_thread(); draw < list.first_draw + list.draw_count; draw += SORT_THREADS) {
        ivec2 buckets = ivec2(texelFetch(draws, draw).zw);
        uint from = starts[buckets.x];
        imageStore(out_commands, 5 * draw, uvec4(size * (starts[buckets.x + buckets.y] - from)));
        imageStore(out_commands, 5 * draw + 1, uvec4(1));
        imageStore(out_commands, 5 * draw + 2, uvec4(uint(list.first_index) + size * from));
        imageStore(out_commands, 5 * draw + 3, uvec4(0));
        imageStore(out_commands, 5 * draw + 4, uvec4(draw));
    }
}
