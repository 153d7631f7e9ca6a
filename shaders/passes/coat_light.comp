// Lights the coat once for each vertex, for fins and for IS_VERTEX_LIT.

#include "common/coat_buffers.glsl"
#include "common/compute.glsl"
#include "shading/coat_light.glsl"

layout(std430, binding = 5) writeonly buffer Lights { mat3x4 lights[]; };

void main() {
    uint index = item_index();
    if (index < surface.vertex_count) {
        Posed vertex = posed[index];
        vec4 mask = sample_mask(mask_uv(fixed_data[index].uv_sets), mat2(0));
        CoatLight light = light_coat(vertex.root, vertex.fur_normal.xyz, vertex.bend.xyz, mask);
        lights[index] = mat3x4(light.diffuse, 0, light.glow, 0, light.highlight, 0);
    }
}
