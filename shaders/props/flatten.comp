// Shortens the posed coat where it would reach a prop.

#include "common/compute.glsl"
#include "common/math.glsl"
#include "common/surface.glsl"
#include "props/clearance.glsl"

layout(rgba32f, binding = FLATTENED_POSED_IMAGE) uniform imageBuffer posed_image;

void main() {
    const float LEAST = 0.12;  // Skin with less of its coat is shaded as bare.
    int index;
    if (!take_item(index)) {
        return;
    }
    index += surface.first_vertex;
    vec4 root = imageLoad(posed_image, 4 * index);
    vec3 to_tip = root.w * (imageLoad(posed_image, 4 * index + 1).xyz + 0.5 * imageLoad(posed_image, 4 * index + 2).xyz);
    float reach = length(to_tip);
    // Each step goes as far as is sure to be clear, so a hair that only passes a prop keeps most of its length.
    float gone = 0.0;
    for (int i = 0; i < 3 && gone < reach; ++i) {
        gone += clearance_of_props(root.xyz + gone * unit(to_tip), reach - gone);
    }
    if (gone < 0.999 * reach) {
        imageStore(posed_image, 4 * index, vec4(root.xyz, root.w * max(gone / reach, LEAST)));
    }
}
