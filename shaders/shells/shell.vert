// Places one layer of fur or, with IS_MERGED, a run of layers that the fragment stage will step through.
//
// Layers merge in a binary tree: at level n, runs of 2^n share one piece of geometry. Each vertex has its own level,
// and slides every layer to the middle of the run that holds it at that level. Where all three corners of a triangle
// slide a run to the same place, one triangle can stand for the run, and still meets its neighbours exactly.
// Levels are fractional, so nothing pops when they change.

#include "common/coat_outputs.glsl"
#include "common/frame.glsl"
#include "shading/hair_pattern.glsl"
#include "shells/bindings.glsl"
#include "shells/shell_uniforms.glsl"

out vec2 v_chart;
out vec3 v_root_pixel;  // Before the division by z.
out float v_fade;
out float v_rim_presence;
flat out vec3 v_span;  // The heights of its bottom and top, and how many layers it has.
// In pixels, from where this vertex is drawn to where its hair is at the bottom and the top of the span.
noperspective out vec2 v_shift_bottom;
#if CAN_STRETCH
out vec3 v_stretch;
#endif
#if IS_MERGED
out float v_colour_reach;  // In pixels.
noperspective out vec2 v_shift_top;
noperspective out vec2 v_bow;  // From halfway between those two to the hair's own middle.

float middle_of_run(float level) {
    float size = float(1 << int(level));
    float under = floor(in_layer_span.x / size) * size;
    return (under + 1.0 + min(under + size, surface.layers)) / 2.0;
}
#endif

vec4 project_height(float h) {
    return project(hair_point(in_root, in_fur_normal, in_bend, h));
}

void main() {
    pass_uniforms();
    write_coat_varyings();
    vec3 root = project(in_root.xyz).xyw;
    v_root_pixel = vec3((root.xy + root.z) * frame.half_viewport, root.z);
    v_chart = in_chart * shell_density;
#if CAN_STRETCH
    v_stretch = in_stretch;
#endif
    vec2 heights = vec2(layer_height(in_layer_span.x), layer_height(in_layer_span.y));
    v_span = vec3(heights, in_layer_span.y - in_layer_span.x);
#if IS_MERGED
    float level = floor(in_merge_level);
    float layer = mix(middle_of_run(level), middle_of_run(level + 1.0), in_merge_level - level);
    float h = layer_height(layer);
#else
    float h = heights.y;
#endif
    gl_Position = project_height(h);
    float facing = dot(in_facing, max(1.0 - abs(3.0 * h - vec4(0, 1, 2, 3)), 0.0));
    // Fur with no length would only paint over the skin.
    v_fade = edge_fading(facing) * saturate(50.0 * in_root.w / shell_length);
    v_rim_presence = rim_presence(facing, h, in_root);
    v_side_on = side_on(facing, in_root);
    vec2 drawn_at = to_pixels(gl_Position);
    v_shift_bottom = to_pixels(project_height(heights.x)) - drawn_at;
#if IS_MERGED && HAS_PATTERN
    gl_CullDistance[0] = v_rim_presence - 0.3;  // Under a tenth of the hair is left there.
#endif
#if IS_MERGED
    const float PIXELS_PAST_A_SEAM = 4.0;
    v_colour_reach = PIXELS_PAST_A_SEAM + in_colour_reach * frame.focal_pixels / root.z;
    v_shift_top = to_pixels(project_height(heights.y)) - drawn_at;
    v_bow = to_pixels(project_height((heights.x + heights.y) / 2.0)) - drawn_at - (v_shift_top + v_shift_bottom) / 2.0;
#endif
}
