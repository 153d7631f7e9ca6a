#include "common/coat_outputs.glsl"
#include "shading/hair_pattern.glsl"
#include "skin/bindings.glsl"
#include "skin/skin_uniforms.glsl"

layout(binding = FIRST_MAP_UNIT + OUTLINE_WIDTH_SLOT) uniform sampler2D outline_width_texture;

out vec3 v_normal;
out vec4 v_model_uvs;

// Where the vertex lies once the surface has swollen by the outline's width.
vec4 project_outline() {
    float depth = min(project(in_root.xyz).w, appearance.outline_max_distance);
    float picture_height = depth * 2.0 * frame.half_viewport.y / frame.focal_pixels;
    float width = dot(appearance.outline_width, vec2(1, picture_height));
    if (has_map(OUTLINE_WIDTH_SLOT)) {
        vec2 uv = slot_uv(OUTLINE_WIDTH_SLOT, in_model_uvs);
        width *= read_slot(outline_width_texture, OUTLINE_WIDTH_SLOT, uv, mat2(0)).g;
    }
    vec4 clip = project(in_root.xyz + width * in_normal);
    // Where it has no width, it must stay behind the back faces of a double-sided surface.
    clip.z += 0.1 * frame.depth_per_pixel * clip.w;
    return clip;
}

void main() {
    pass_uniforms();
    write_coat_varyings();
    v_side_on = side_on(in_facing.x, in_root);
    v_normal = in_normal;
    v_model_uvs = in_model_uvs;
#if IS_OUTLINE
    gl_Position = project_outline();
#else
    gl_Position = project(in_root.xyz);
#endif
}
