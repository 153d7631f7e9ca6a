// The group takes its chunk in rounds of one item a thread. Each thread sets its bit in its bucket's word, and the bits
// under its own say how many items of that round come before it.

#include "sort/sort.glsl"

layout(binding = INDICES_UNIT) uniform usamplerBuffer indices;
layout(binding = SORT_OUTPUT_IMAGE) writeonly uniform uimageBuffer out_indices;

shared uint places[MOST_BUCKETS];
// Rounds take turns with the two halves, so that a word can be cleared without a third barrier.
shared uint bits[2 * MOST_BUCKETS];

void write_item(List list, int place, uint first) {
    int start = list.first_index + place * indices_per_item(list);
    for (int at = 0; at < indices_per_item(list); at += 3) {
        // A strip's vertices are left and right pairs.
        uint left = first + uint(at / 6 * 2);
        uvec3 corners = left + (at % 6 == 0 ? uvec3(0, 1, 2) : uvec3(2, 1, 3));
        if (list.quads == 0) {
            corners = uvec3(texelFetch(indices, int(first)).x, texelFetch(indices, int(first) + 1).x,
                            texelFetch(indices, int(first) + 2).x);
        }
        imageStore(out_indices, start + at, corners.xxxx);
        imageStore(out_indices, start + at + 1, corners.yyyy);
        imageStore(out_indices, start + at + 2, corners.zzzz);
    }
}

void main() {
    WorkGroup group = own_group();
    List list = read_list(group.part);
    for (int bucket = own_thread(); bucket < list.buckets; bucket += SORT_THREADS) {
        places[bucket] = imageLoad(totals, list.first_total + bucket).x +
                         imageLoad(tallies, tally_of(list, group.first_item / SORT_CHUNK, bucket)).x;
        bits[bucket] = 0u;
        bits[MOST_BUCKETS + bucket] = 0u;
    }
    barrier();

    uint own_bit = 1u << own_thread();
    int end = min(group.first_item + SORT_CHUNK, group.end);
    for (int first = group.first_item, turn = 0; first < end; first += SORT_THREADS, turn = MOST_BUCKETS - turn) {
        int item = first + own_thread();
        uvec2 key = texelFetch(keys, list.first_key + min(item, end - 1)).xy;
        int bucket = int(key.x);
        bool is_drawn = item < end && bucket < list.buckets;
        if (is_drawn) {
            atomicOr(bits[turn + bucket], own_bit);
        }
        barrier();

        uint others = 0u;
        uint place = 0u;
        if (is_drawn) {
            others = bits[turn + bucket];
            place = places[bucket] + uint(bitCount(others & (own_bit - 1u)));
        }
        barrier();

        if (is_drawn) {
            if (others >> own_thread() == 1u) {  // It is its bucket's last in this round.
                places[bucket] = place + 1u;
                bits[turn + bucket] = 0u;
            }
            write_item(list, int(place), key.y);
        }
    }
}
