// Lights the coat once for each vertex, for fins and for IS_VERTEX_LIT.

#include "common/coat_buffers.glsl"
#include "common/compute.glsl"
#include "shading/coat_light.glsl"
#include "shells/bindings.glsl"

layout(binding = VERTEX_MASKS_UNIT) uniform samplerBuffer vertex_masks;
layout(binding = LIGHTS_IMAGE) writeonly uniform imageBuffer out_lights;

void main() {
    int index;
    if (!take_item(index)) {
        return;
    }
    Posed vertex = posed(index);
    int own = joined_vertex(index);
    CoatLight light = light_coat(vertex.root, vertex.fur_normal.xyz, vertex.bend.xyz, texelFetch(vertex_masks, own));
    imageStore(out_lights, 3 * own, vec4(light.diffuse, 0));
    imageStore(out_lights, 3 * own + 1, vec4(light.glow, 0));
    imageStore(out_lights, 3 * own + 2, vec4(light.highlight, 0));
}
