// Anisotropic filtering in a few reads along the pixel's footprint (after McCormack et al., 1999). It keeps lines sharp
// on a slanted surface with any driver; one that filters anisotropically itself adds to it.
// A shader that wants it defines MOST_TEXTURE_READS before its includes.

#include "common/math.glsl"

#ifndef MOST_TEXTURE_READS
#define MOST_TEXTURE_READS 1
#endif

#if STAGE_IS_FRAGMENT
mat2 gradient_of(vec2 uv) {
    return mat2(dFdx(uv), dFdy(uv));
}
#endif

// Mip levels and the blending of texels each blur by about a pixel, so together they blur by 1 / 0.7 of one.
const float SHARPER = 0.7;

// A pixel on a texture: its longer side, and its extent at right angles to that. Both are in texels.
mat2 footprint_axes(mat2 gradient, vec2 size) {
    vec2 x = gradient[0] * size;
    vec2 y = gradient[1] * size;
    vec2 major = dot(x, x) > dot(y, y) ? x : y;
    return mat2(major, vec2(-major.y, major.x) * determinant(mat2(x, y)) / max(dot(major, major), 1e-20));
}

vec4 read_anisotropically(sampler2D image, vec2 uv, mat2 gradient) {
#if MOST_TEXTURE_READS > 1
    vec2 size = vec2(textureSize(image, 0));
    mat2 axes = footprint_axes(gradient, size);
    float reads = clamp(round(length(axes[0]) / max(length(axes[1]), 1.0)), 1.0, float(MOST_TEXTURE_READS));
    vec2 stride = axes[0] / (size * reads);
    vec4 sum = vec4(0);
    for (float read = 0.5; read < reads; ++read) {
        sum += textureGrad(image, uv + stride * (read - 0.5 * reads), SHARPER * stride, SHARPER * axes[1] / size);
    }
    return sum / reads;
#else
    return textureGrad(image, uv, gradient[0], gradient[1]);
#endif
}

// One read, of the mip level that suits a pixel whose longer side has this squared length in UV.
vec4 read_one_level(sampler2D image, vec2 uv, float squared_side) {
    vec2 size = vec2(textureSize(image, 0));
    return textureLod(image, uv, 0.5 * rough_log2(max(square(SHARPER) * squared_side * size.x * size.y, 1.0)));
}

float squared_side_of(mat2 gradient) {
    return max(dot(gradient[0], gradient[0]), dot(gradient[1], gradient[1]));
}
