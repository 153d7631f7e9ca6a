// The shape of the coat, as docs/reference/fur.md defines it.

#include "common/math.glsl"
#include "common/surface.glsl"

// A vertex after morphs and skinning, in scene space.
struct Posed {
    vec4 root;        // w: the length of its hair.
    vec4 fur_normal;  // The w of these three is the tangent.
    vec4 bend;        // Comb plus forces.
    vec4 normal;      // For shading bare skin.
};

vec3 posed_tangent(Posed vertex) {
    return vec3(vertex.fur_normal.w, vertex.bend.w, vertex.normal.w);
}

// What a vertex keeps from frame to frame.
struct Fixed {
    vec4 uv_sets;
    vec4 chart;  // xy: its place in the hair pattern, in scene units; z: curvature;
                 // w: its Border, as in app/fur/coat_mesh.h, plus a quarter of its crease.
};

// How the camera sees the shells around a vertex. Facing is the cosine between a shell's normal and the eye.
struct View {
    vec4 facing;  // At the heights 0, 1/3, 2/3 and 1; triangles that are turned away count as 0.
    vec4 merge;   // x: the level for shells/shell.vert; y, z: the least and the most facing over the heights, signed;
                  // w: the bits of shells/view.glsl.
    vec4 stretch; // xyz: as in shells/stretch.glsl; w: the least facing of any triangle around it.
};

vec3 hair_point(vec4 root, vec3 fur_normal, vec3 bend, float h) {
    return root.xyz + root.w * h * unit(fur_normal + h * bend);
}

vec3 hair_point(Posed vertex, float h) {
    return hair_point(vertex.root, vertex.fur_normal.xyz, vertex.bend.xyz, h);
}

// Layer 0 is the skin. Fractions lie between layers.
float layer_height(float layer) {
    return pow(max(layer / surface.layers, 1e-6), shell_spacing);
}
