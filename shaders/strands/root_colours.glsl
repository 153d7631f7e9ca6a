// The colours of the skin at each strand's root, as one texel. They come from each surface's own pictures, which a
// compute pass for all surfaces cannot read, so strand_roots.frag draws them.

#include "shading/skin_colour.glsl"

uvec4 pack_root(SkinColour skin, float alpha) {
    vec3 emission = min(skin.emission, 6e4);  // The most that half a float holds.
    return uvec4(packHalf2x16(skin.base.rg), packHalf2x16(vec2(skin.base.b, emission.r)), packHalf2x16(emission.gb),
                 packUnorm4x8(vec4(sqrt(skin.shade), alpha)));
}

SkinColour unpack_root(uvec4 texel, out float alpha) {
    vec2 middle = unpackHalf2x16(texel.y);
    vec4 last = unpackUnorm4x8(texel.w);
    alpha = last.a;
    return SkinColour(vec3(unpackHalf2x16(texel.x), middle.x), last.rgb * last.rgb, vec3(middle.y, unpackHalf2x16(texel.z)));
}
