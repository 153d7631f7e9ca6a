// What the strand passes share.

#include "common/frame.glsl"
#include "common/math.glsl"
#include "common/record.glsl"
#include "strands/bindings.glsl"

// Mirrors StrandUniforms in app/render/strands/strand_uniforms.h. Each first_* is where the surface's strands start in a
// buffer that all surfaces share.
#define STRAND_MEMBERS(MEMBER) \
    MEMBER(vec3, root_colour) \
    MEMBER(float, colour_variation) \
    MEMBER(vec3, tip_colour) \
    MEMBER(float, alpha) \
    MEMBER(vec3, lobe_strengths) /* R, TT and TRT. */ \
    MEMBER(float, self_shadow) \
    MEMBER(vec3, drawn_cut) /* As DetailCut: its end, its band and its widening. */ \
    MEMBER(float, width) \
    MEMBER(vec3, caster_cut) \
    MEMBER(float, taper) \
    MEMBER(float, height) \
    MEMBER(float, displacement) \
    MEMBER(float, comb_scale) \
    MEMBER(float, comb) \
    MEMBER(float, lean) \
    MEMBER(float, gravity) \
    MEMBER(float, grow_tangents) \
    MEMBER(float, undercoat) \
    MEMBER(float, clump) \
    MEMBER(float, clump_width) \
    MEMBER(float, curl) \
    MEMBER(float, curl_turns) \
    MEMBER(float, tousle) \
    MEMBER(float, deviation) \
    MEMBER(float, length_variation) \
    MEMBER(float, guide_lod) \
    MEMBER(float, shadows) \
    MEMBER(float, depth_range) /* Either side of the avatar's middle. */ \
    MEMBER(float, longest_shells) /* On any surface. */ \
    MEMBER(float, layer_bias) /* -1 puts all strands over the shells, and 1 under them. */ \
    MEMBER(int, segments) /* Of each guide. */ \
    MEMBER(int, pieces) /* That each strand is drawn in; no more than those. */ \
    MEMBER(int, drawn) \
    MEMBER(int, first_key) \
    MEMBER(int, first_guide) \
    MEMBER(int, first_strand) \
    MEMBER(int, first_swing) \
    MEMBER(int, first_curve) \
    MEMBER(int, first_point) \
    MEMBER(int, first_root_row) \
    MEMBER(int, lobe_layer)

struct StrandValues {
    STRAND_MEMBERS(DECLARE_MEMBER)
};

#if STAGE_IS_COMPUTE

layout(binding = STRAND_RECORDS_UNIT) uniform usamplerBuffer coat_records;

StrandValues strands;

StrandValues read_strand_values(usamplerBuffer records, int first_texel) {
    StrandValues values;
    int word = 0;
    STRAND_MEMBERS(READ_MEMBER)
    return values;
}

// As take_item(), and it sets `strands` too.
#define take_strand_item(item) \
    (strands = read_strand_values(coat_records, own_group().part * STRAND_RECORD_TEXELS), take_item(item))

#else

layout(std140, binding = KIND_BLOCK) uniform Strands { StrandValues strands_block; };

#if COPIES_UNIFORMS && STAGE_IS_FRAGMENT
StrandValues strands = strands_block;
#else
#define strands strands_block
#endif

#endif

layout(binding = GUIDES_UNIT) uniform usamplerBuffer guide_records;   // As Guide in app/fur/strands/growth.h.
layout(binding = STRANDS_UNIT) uniform usamplerBuffer strand_records;  // As Strand.
layout(binding = SWINGS_UNIT) uniform samplerBuffer rope_swings;
layout(binding = CURVES_UNIT) uniform samplerBuffer guide_curves;
layout(binding = POINTS_UNIT) uniform usamplerBuffer strand_points;  // xyz: the position; w: a normal and a depth in the coat.

// A guide's curve is these texels, then each later point's offset from the root, as a share of the guide's length.
const int CURVE_ROOT = 0;  // w: the length.
const int CURVE_NORMAL = 1;
const int CURVE_TANGENT = 2;

uvec4 guide_record(int guide, int texel) {
    return texelFetch(guide_records, 4 * (strands.first_guide + guide) + texel);
}

uvec4 strand_record(int strand, int texel) {
    return texelFetch(strand_records, 3 * (strands.first_strand + strand) + texel);
}

int curve_start(int guide) {
    return strands.first_curve + guide * (strands.segments + 3);
}

ivec3 curve_starts(uvec3 guides) {
    return strands.first_curve + ivec3(guides) * (strands.segments + 3);
}

// Blends one texel of three guides' curves.
vec3 blend_curves(ivec3 starts, vec3 weights, int texel) {
    return mat3(texelFetch(guide_curves, starts.x + texel).xyz, texelFetch(guide_curves, starts.y + texel).xyz,
                texelFetch(guide_curves, starts.z + texel).xyz) * weights;
}

vec3 all_weights(uvec2 later) {
    vec2 weights = uintBitsToFloat(later);
    return vec3(1.0 - weights.x - weights.y, weights);
}

int point_index(int strand, int point) {
    return strands.first_point + strand * (strands.pieces + 1) + point;
}

// The point of its guides that a strand's point follows.
int guide_point(int point) {
    return int(float(point * strands.segments) / float(strands.pieces) + 0.5);
}

// From 0 at the root to 1 at the tip.
float along_strand(int point) {
    return float(guide_point(point)) / float(strands.segments);
}

// Four numbers from 0 to 1, and others for each `series`.
vec4 random_numbers(uint bits, uint series) {
    bits = (bits ^ series * 0x9E3779B9u) * 0x85EBCA6Bu;
    bits = (bits ^ bits >> 15) * 0xC2B2AE35u;
    return unpackUnorm4x8(bits ^ bits >> 16);
}

// Strands that the level of detail drops grow thin first, while the others widen to cover for them.
float half_width(int strand, float along, vec3 cut) {
    float presence = saturate((cut.x - float(strand) - 0.5) / cut.y);
    return 0.5 * strands.width * cut.z * presence * (1.0 - strands.taper * along * (0.4 + 0.6 * along));
}
