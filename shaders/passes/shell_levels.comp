// For each vertex: how many layers can share one piece of geometry there (see shell.vert), as a power of two.
//
// A merged layer is found by stepping across the screen as if the triangle went on for ever. On a surface of radius r
// pixels, seen at the cosine c, a step of d pixels is off by about d * d / (2 * r * c * c).

#include "common/coat_buffers.glsl"
#include "common/compute.glsl"
#include "common/frame.glsl"

layout(std430, binding = 4) readonly buffer Points { uint point_of_vertex[]; };
layout(std430, binding = 5) readonly buffer Facing { float least_facing[]; };
layout(std430, binding = 6) writeonly buffer Levels { vec4 levels[]; };

const float ERROR_PIXELS = 1.0;
// At the outline, layers closer than this many pixels cannot be told apart; more so where fins cover them.
const float NARROWEST_RUN = 2.0;
const float NARROWEST_RUN_UNDER_FINS = 6.0;

void main() {
    uint index = item_index();
    if (index >= surface.vertex_count) {
        return;
    }
    Posed vertex = posed[index];
    vec4 root = project(vertex.root.xyz);
    vec2 middle = to_pixels(project(hair_point(vertex, 0.5)));
    float hair_pixels = distance(to_pixels(root), middle) + distance(middle, to_pixels(project(hair_point(vertex, 1.0))));

    vec4 chart = fixed_data[index].chart;
    float radius = frame.focal_pixels / max(root.w * chart.z, 1e-9);
    float run_pixels = 2.0 * least_facing[point_of_vertex[index]] * sqrt(2.0 * ERROR_PIXELS * radius);
    run_pixels = min(max(run_pixels, mix(NARROWEST_RUN, NARROWEST_RUN_UNDER_FINS, surface.fins_on)), chart.w);

    float level = log2(surface.layers * run_pixels / max(hair_pixels, 1e-3));
    levels[index] = vec4(clamp(level, 0.0, ceil(log2(surface.layers) - 1e-3)));
}
