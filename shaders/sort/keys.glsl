// For the passes that give items their keys; see sort/sort.glsl.

#include "common/bindings.glsl"

layout(binding = KEYS_IMAGE) writeonly uniform uimageBuffer out_keys;

// `first` is a strip's first vertex, or the place of a triangle's first corner among the joined indices.
void write_key(int key, bool is_drawn, int bucket, int first) {
    imageStore(out_keys, key, uvec4(is_drawn ? bucket : MOST_BUCKETS, first, 0, 0));
}
