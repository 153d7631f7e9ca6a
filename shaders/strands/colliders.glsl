// What strands keep out of. It mirrors ColliderUniforms in app/render/strands/strand_uniforms.h.

#include "common/bindings.glsl"
#include "strands/bindings.glsl"

layout(std140, binding = KIND_BLOCK) uniform Colliders {
    vec4 colliders[MOST_COLLIDERS];  // w: the radius.
    vec4 obstacles[MOST_OBSTACLES];  // Ears, paws and other touches. With a w under 0, one spares the hair that it grows.
    int collider_count;
    int obstacle_count;
};

// One bit for each collider that comes within `reach` of the root. Most strands are near only a few.
uint colliders_near(vec3 root, float reach) {
    uint near = 0u;
    for (int i = 0; i < collider_count; ++i) {
        near |= distance(root, colliders[i].xyz) < colliders[i].w + reach ? 1u << i : 0u;
    }
    return near;
}
