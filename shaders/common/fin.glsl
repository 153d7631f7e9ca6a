// Fins: cards of hair along the outline, where shells are seen edge-on and cannot show a hair's side.

#include "common/coat_buffers.glsl"
#include "common/frame.glsl"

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
    vec3 normal;
};

Fin find_fin(uint index) {
    Fin fin;
    fin.corners = corners_of(fin_roots[index].triangle);
    vec2 weights = fin_roots[index].weights;
    fin.weights = vec3(1.0 - weights.x - weights.y, weights);
    uvec3 c = fin.corners;
    fin.root = mat3x4(posed[c.x].root, posed[c.y].root, posed[c.z].root) * fin.weights;
    fin.normal = unit(mat3(posed[c.x].fur_normal.xyz, posed[c.y].fur_normal.xyz, posed[c.z].fur_normal.xyz) * fin.weights);
    return fin;
}

// Fades in as the skin turns edge-on and as the hair grows past a pixel or two, so that no fin pops.
float fin_alpha(Fin fin) {
    vec3 to_eye = frame.eye - fin.root.xyz;
    float facing = dot(fin.normal, unit(to_eye));
    float pixels = fin.root.w * frame.focal_pixels / length(to_eye);
    return (1.0 - smoothstep(0.1, 0.36, facing)) * smoothstep(-0.24, -0.08, facing) * smoothstep(0.5, 2.0, pixels);
}
