// Builds and lights a fin, whose vertices are pairs from root to tip. A fin is small, so its vertices light it enough.

#include "common/fin.glsl"
#include "shading/hair_colour.glsl"
#include "shading/hair_pattern.glsl"

layout(std430, binding = 4) readonly buffer Tints { vec4 tints[]; };
layout(std430, binding = 5) readonly buffer Lights { mat3x4 lights[]; };

out vec4 v_colour;  // Straight alpha.
out vec4 v_place;   // xy: in the side view of the hairs; z: -1..1 across the fin; w: how tufted it is.

void main() {
    const int VERTICES = 2 * (FIN_SEGMENTS + 1);
    uint index = uint(gl_VertexID / VERTICES);
    float along = float(gl_VertexID % VERTICES / 2) / float(FIN_SEGMENTS);
    float side = float(gl_VertexID % 2) * 2.0 - 1.0;

    Fin fin = find_fin(index);
    uvec3 c = fin.corners;
    vec3 normal = unit(mat3(posed[c.x].fur_normal.xyz, posed[c.y].fur_normal.xyz, posed[c.z].fur_normal.xyz) * fin.weights);
    vec3 bend = mat3(posed[c.x].bend.xyz, posed[c.y].bend.xyz, posed[c.z].bend.xyz) * fin.weights;
    vec4 uv_sets = mat3x4(fixed_data[c.x].uv_sets, fixed_data[c.y].uv_sets, fixed_data[c.z].uv_sets) * fin.weights;
    vec4 base = sample_base(base_uv(uv_sets), mat2(0));
#if HAS_VERTEX_TINT
    base *= mat3x4(tints[c.x], tints[c.y], tints[c.z]) * fin.weights;
#endif
    vec4 mask = sample_mask(mask_uv(uv_sets), mat2(0));
    float h = along * mask.a;
    float hair_length = fin.root.w * mask.a;

    // Short fur gets narrow fins, which do not overhang bare skin.
    float half_width = 0.5 * min(FIN_WIDTH * surface.fin_spacing, 1.5 * hair_length);
    vec3 across = cross(unit(normal + 0.6 * bend), unit(frame.eye - fin.root.xyz));
    float side_on = smoothstep(0.3, 0.6, length(across));
    gl_Position = project(hair_point(fin.root, normal, bend, h) + unit(across) * side * half_width);

    // From the side, the roots are hidden by the tips of the hairs in front, so a fin is darkened less than a shell.
    float depth = 0.3 * (mask.a - h) + 0.14;
    mat3x4 light = lights[c.x] * fin.weights.x + lights[c.y] * fin.weights.y + lights[c.z] * fin.weights.z;
    vec3 colour = shade_hair(HairPoint(base.rgb, fin.root.w, mix(0.5, 1.0, along), depth, 0.5),
                             CoatLight(light[0].rgb, light[1].rgb, light[2].rgb));
    v_colour = vec4(colour, fin.alpha * side_on * mask.g * presence(base.a));
    v_place = vec4(fin_roots[index].random + side * half_width * shell_density / TILE_HAIRS, along, side,
                   tufting(hair_length));
}
