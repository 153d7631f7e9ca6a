// Hands the skin's smooth edges on to the fur, which has only one sample in a pixel. A pixel of the skin can hold one of
// two kinds of edge.
//
// A step is where one part lies in front of another. Fur is depth-tested against the pixel's furthest sample. If the
// nearer samples have the share s and the mean colour N, the pixel holds s * N + (1 - s) * B. Hair of colour C between
// N and B should cover B alone, and blending s * N + (1 - s) * C over the pixel does just that, for any number of layers.
//
// A seam is where triangles of two colours meet. A shell has the colour of just one of them, so hair that is rooted in
// such a pixel takes its share of the other.

#include "common/frame.glsl"
#include "common/math.glsl"

layout(binding = SKIN_EDGES_UNIT) uniform usampler2D skin_edges;

// A colour in rgb, and in a its share of the pixel: 0, 1/4, 1/2 or 3/4. Each channel has 10 bits, which hold its square
// root so that dark colours keep their precision.
uint pack_samples(vec4 samples) {
    uvec4 bits = uvec4(vec4(sqrt(samples.rgb) * 1023.0, samples.a * 4.0) + 0.5) << uvec4(0, 10, 20, 30);
    return bits.r | bits.g | bits.b | bits.a;
}

// Leaves the colour as its square root.
vec4 unpack_samples(uint bits) {
    return vec4(ivec4(uvec4(bits) >> uvec4(0, 10, 20, 30) & 1023u)) * vec4(vec3(1.0 / 1023.0), 0.25);
}

// A step is its nearer samples, and the depth of the furthest of those. A seam is the samples of each side.
uvec2 pack_step(vec4 nearer, float depth) {
    return uvec2(pack_samples(nearer), floatBitsToUint(depth));
}

uvec2 pack_seam(vec4 one_side, vec4 other_side) {
    return uvec2(pack_samples(one_side), pack_samples(other_side));
}

// The top two bits of a depth are 0, and those of a side's share never are.
bool is_seam(uvec2 edge) {
    return edge.y >> 30 != 0u;
}

struct SkinStep {
    vec3 colour;
    float share;  // 0 where there is no step.
    float depth;
};

SkinStep skin_step_at(ivec2 pixel) {
    uvec2 edge = texelFetch(skin_edges, pixel, 0).xy;
    edge = is_seam(edge) ? uvec2(0) : edge;
    vec4 nearer = unpack_samples(edge.x);
    return SkinStep(nearer.rgb * nearer.rgb, nearer.a, uintBitsToFloat(edge.y));
}

// What this fragment of hair should blend, given its straight colour.
vec3 behind_skin_step(vec3 colour) {
    SkinStep nearer = skin_step_at(ivec2(gl_FragCoord.xy));
    return mix(colour, nearer.colour, gl_FragCoord.z > nearer.depth ? nearer.share : 0.0);
}

// The colour of hair that grows from a pixel, once it has its share of a seam there.
vec3 across_skin_seam(vec3 colour, vec2 root_pixel) {
    vec2 pixel = clamp(root_pixel, vec2(0), 2.0 * frame.half_viewport - 1.0);
    uvec2 edge = texelFetch(skin_edges, ivec2(pixel), 0).xy;
    vec4 first = unpack_samples(edge.x);
    vec4 second = unpack_samples(edge.y);
    // Its own side is the one that is more like it.
    vec4 other = dot(sqrt(colour) - 0.5 * (first.rgb + second.rgb), second.rgb - first.rgb) > 0.0 ? first : second;
    return mix(colour, other.rgb * other.rgb, is_seam(edge) ? other.a : 0.0);
}
