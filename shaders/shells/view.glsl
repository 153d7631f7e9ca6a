// Finishes a vertex's View: how many layers can share one piece of geometry there, and whether it can be seen.

#include "common/coat_buffers.glsl"
#include "shading/hair_pattern.glsl"
#include "shells/stretch.glsl"

layout(binding = VIEWS_IMAGE) writeonly uniform imageBuffer out_views;

// The lowest four bits of View.merge.w are those of outside_bits().
const uint FACES_AWAY = 16u;
const uint IS_BARE = 32u;
const uint IS_STRETCHED = 64u;

// How many pixels a run may span at a vertex. It is drawn by carrying a triangle's coordinates on past its edges,
// which goes wrong where the next triangle does not continue them.
float widest_merge(vec4 chart, float hair_pixels) {
    // For no border, a cut of the pattern, a UV seam and an open edge. Longer fur hides more.
    vec4 at_borders = clamp(hair_pixels * vec4(1, 0.6, 0.3, 0.2), vec4(64, 20, 9, 2), vec4(64, 36, 18, 10));
    at_borders = surface.has_pattern > 0.5 ? at_borders : vec4(32, 20, 9, 2);
    float crease = 4.0 * fract(chart.w);
    return min(at_borders[int(chart.w)], max(mix(4.0, 8.0, surface.has_pattern) / (crease + 1e-3), 11.0));
}

// The power of two that shell.vert takes. A merged layer is found by stepping across the screen as if the triangle
// went on for ever. On a surface of radius r pixels, seen at the cosine c, a step of d pixels is off by about
// d * d / (2 * r * c * c).
float merge_level(Posed vertex, vec4 chart, float least_facing) {
    vec4 root = project(vertex.root.xyz);
    vec2 middle = to_pixels(project(hair_point(vertex, 0.5)));
    vec2 tip = to_pixels(project(hair_point(vertex, 1.0)));
    float hair_pixels = distance(to_pixels(root), middle) + distance(middle, tip);

    float radius = frame.focal_pixels / max(root.w * chart.z, 1e-9);
    float error_pixels = mix(2.0, 4.0, surface.has_pattern);  // Hairs hide more than a sheet does.
    float run_pixels = 2.0 * max(least_facing, 0.0) * sqrt(2.0 * error_pixels * radius);
    // At the outline, runs may be as wide as the band over which each fades out, and fins hide still more.
    // Without them it takes a few runs to make a soft edge, however short the fur.
    // Plain layers do not fade at all.
    float without_fins = clamp(hair_pixels / 3.0, 0.6, mix(0.8, 2.5 + surface.fins_on, surface.has_pattern));
    // Where the shells fold in a hollow, few fins stand, and the edge of a wide run would show as a ring.
    float hidden_by_fins = fin_share(vertex.root) * square(outline_share(vertex.root.xyz, vertex.fur_normal.xyz));
    float at_outline = mix(without_fins, clamp(0.18 * radius, 8.0, 14.0), hidden_by_fins);
    run_pixels = min(max(run_pixels, at_outline), widest_merge(chart, hair_pixels));
    if (surface.is_coarse > 0.5) {
        // Models too coarse to refine are often made of parts that touch. A run is hidden or shown as a whole there, so it must be thin.
        float thickest_share = max(7.0 / max(length_in_pixels(vertex.root), 1e-3), 0.26);
        run_pixels = min(run_pixels, thickest_share * hair_pixels);
    }
    run_pixels *= surface.coarseness;

    // One curve cannot follow the whole of a sharply bent hair.
    float highest = ceil(log2(surface.layers) - 1e-3) - smoothstep(1.25, 1.65, length(vertex.bend.xyz));
    return max(min(log2(surface.layers * run_pixels / max(hair_pixels, 1e-3)), highest), 0.0);
}

// It fills in the view's merge.x and merge.w.
void write_view(int index, Posed vertex, View view, bool faces_away) {
    view.merge.x = merge_level(vertex, fixed_data(index).chart, view.stretch.w);
    bool is_stretched = surface.has_pattern > 0.5 && any(greaterThan(abs(view.stretch.xyz), vec3(FIRST_STRETCH_FADE)));
    view.merge.w = float(outside_bits(vertex.root.xyz, vertex.root.w) | (faces_away ? FACES_AWAY : 0u) |
                         (vertex.root.w > 0.0 ? 0u : IS_BARE) | (is_stretched ? IS_STRETCHED : 0u));
    int first = 3 * joined_vertex(index);
    imageStore(out_views, first, view.facing);
    imageStore(out_views, first + 1, view.merge);
    imageStore(out_views, first + 2, view.stretch);
}
