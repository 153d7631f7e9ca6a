// The colours that a point of the skin shows, and hands on to its hair.

#include "shading/toon.glsl"

// As painted, before the preset dyes them.
struct SkinColour {
    vec3 base;
    vec3 shade;  // Only a toon material has one.
    vec3 emission;
};

// Toon and unlit materials show their paint instead of reflecting the lights.
#define REFLECTS_LIGHT (SURFACE_IS_TOON || SURFACE_IS_UNLIT ? 0.0 : 1.0)

// The edge of a toon material's shade is softer in fur, whose hairs point all ways, unless the preset is a toon too.
float toon_share_in_fur(vec3 normal, float key_light) {
    return toon_share(normal, mix(1.0, key_light, appearance.received_shadow), 0.0, mix(0.5, 0.1, shell_toon));
}

// What the point shows besides reflected light. `lit_share` is from toon_share_in_fur().
vec3 unreflected_light(SkinColour skin, float lit_share) {
    if (SURFACE_IS_TOON) {
        return dyed(mix(skin.shade, skin.base, lit_share)) * toon_light(vec3(0)) + skin.emission;
    }
    return SURFACE_IS_UNLIT ? dyed(skin.base) + skin.emission : skin.emission;
}

// Self-shadow gives fur its grain, but should not leave it darker than the painted skin beside it. This makes up for
// the shadow at the usual depth of what is seen, about 0.3 of a coat whose optical depth is `thickness`.
vec3 undarkened(vec3 unreflected, vec3 thickness) {
    return unreflected * (1.0 + 0.3 * thickness);
}

// For the root of a fin or a strand, which has no size on the textures. `base` is the base colour there, with its tint.
SkinColour skin_colour_at(vec4 uv_sets, vec3 base, vec3 tint) {
    return SkinColour(base, sample_shade(shade_uv(uv_sets), mat2(0)) * tint,
                      sample_emission(emissive_uv(uv_sets), mat2(0)));
}
