// Fins: cards of hair along the outline, where shells are seen edge-on and cannot show a hair's side.

#include "common/coat_buffers.glsl"
#include "shading/hair_pattern.glsl"

struct FinRoot {
    uint triangle;
    float random;
    vec2 weights;
};

layout(std430, binding = 3) readonly buffer FinRoots { FinRoot fin_roots[]; };

const float FIN_WIDTH = 1.7;  // In distances between fins.

struct Fin {
    uvec3 corners;
    vec3 weights;
    vec4 root;
    float alpha;
};

Fin find_fin(uint index) {
    uvec3 c = corners_of(fin_roots[index].triangle);
    vec2 two = fin_roots[index].weights;
    vec3 weights = vec3(1.0 - two.x - two.y, two);
    vec4 root = mat3x4(posed[c.x].root, posed[c.y].root, posed[c.z].root) * weights;
    vec2 facing = mat3x2(views[c.x].merge.yz, views[c.y].merge.yz, views[c.z].merge.yz) * weights;

    // It fades in as the shells turn edge-on, so that no fin pops.
    float alpha = (1.0 - smoothstep(0.15, 0.45, facing.x)) * smoothstep(-0.2, -0.05, facing.y);
    return Fin(c, weights, root, alpha * fin_share(root.w));
}
