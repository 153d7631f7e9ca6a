// Gathers the indices of items into up to eight buckets, and writes the commands that draw them.
// Items keep their order, which appending with atomics would shuffle from frame to frame, and blending would show.

const uint THREADS = 256u;
const uint BUCKETS = 8u;
const uint INDICES_PER_ITEM = IS_FOR_FINS != 0 ? uint(6 * FIN_SEGMENTS) : 3u;
layout(local_size_x = 256) in;

struct DrawCommand {
    uint index_count;
    uint instance_count;
    uint first_index;
    uint base_vertex;
    uint base_instance;
};

layout(std430, binding = 2) readonly buffer Indices { uint indices[]; };
layout(std430, binding = 3) readonly buffer Buckets { uint buckets[]; };
layout(std430, binding = 4) readonly buffer Draws { vec4 draws[]; };  // z: the bucket that each one draws.
layout(std430, binding = 5) writeonly buffer Commands { DrawCommand commands[]; };
layout(std430, binding = 6) writeonly buffer Gathered { uint gathered[]; };

layout(location = 0) uniform uint item_count;
layout(location = 1) uniform uint draw_count;

// First each thread's count for each bucket, then the place where its first such item goes.
shared uint tally[THREADS * BUCKETS];
shared uint bucket_size[BUCKETS];

uint bucket_start(uint bucket) {
    uint start = 0u;
    for (uint before = 0u; before < BUCKETS; ++before) {
        start += before < bucket ? bucket_size[before] : 0u;
    }
    return start;
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    uint share = (item_count + THREADS - 1u) / THREADS;
    uint first = min(thread * share, item_count);
    uint last = min(first + share, item_count);
    uint row = thread * BUCKETS;

    for (uint bucket = 0u; bucket < BUCKETS; ++bucket) {
        tally[row + bucket] = 0u;
    }
    for (uint item = first; item < last; ++item) {
        if (buckets[item] < BUCKETS) {
            ++tally[row + buckets[item]];
        }
    }
    barrier();

    if (thread < BUCKETS) {
        uint total = 0u;
        for (uint other = 0u; other < THREADS; ++other) {
            uint count = tally[other * BUCKETS + thread];
            tally[other * BUCKETS + thread] = total;
            total += count;
        }
        bucket_size[thread] = total;
    }
    barrier();

    for (uint bucket = 0u; bucket < BUCKETS; ++bucket) {
        tally[row + bucket] += bucket_start(bucket);
    }
    for (uint item = first; item < last; ++item) {
        if (buckets[item] < BUCKETS) {
            uint place = tally[row + buckets[item]]++;
            for (uint i = 0u; i < INDICES_PER_ITEM; ++i) {
                gathered[place * INDICES_PER_ITEM + i] = indices[item * INDICES_PER_ITEM + i];
            }
        }
    }
    if (thread < draw_count) {
        uint bucket = uint(draws[thread].z);
        commands[thread] =
            DrawCommand(bucket_size[bucket] * INDICES_PER_ITEM, 1u, bucket_start(bucket) * INDICES_PER_ITEM, 0u, thread);
    }
}
