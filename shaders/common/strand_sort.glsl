// Segments are blended from far to near. A counting sort orders them: each thread counts one chunk into bins of
// depth, the counts become places, and each thread writes its chunk to those places. Unlike atomics, that gives the
// same order every time. The sizes are also in app/render/strands/strand_buffers.cpp.

#include "common/strands.glsl"

const int BINS = 512;  // A segment with this key is not drawn.
const int CHUNK = 512;

// All the strands' first segments come first, so that tips lie over roots at the same depth.
layout(binding = 21) uniform usamplerBuffer segment_keys;
layout(binding = 22) uniform usamplerBuffer bin_counts;  // For each chunk in turn.
layout(binding = 23) uniform usamplerBuffer bin_places;

int segment_total() {
    return strands.drawn * strands.segments;
}

int chunk_total() {
    return (segment_total() + CHUNK - 1) / CHUNK;
}
