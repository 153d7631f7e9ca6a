// What a frame says of one surface. The preset's own values are the shell_* names, which are generated from
// app/material/shell_parameters.def. Each HAS_* or IS_* switch is 0 or 1.

#include "common/appearance.glsl"
#include "common/bindings.glsl"
#include "common/record.glsl"

// Mirrors SurfaceUniforms in app/render/skin/joined_surfaces.h. Each first_* is where the surface starts in a buffer
// that all surfaces share. Those from is_toon on are for compute passes, which have no Appearance block.
#define SURFACE_MEMBERS(MEMBER) \
    MEMBER(int, first_vertex) \
    MEMBER(int, first_index) \
    MEMBER(int, first_neighbour) \
    MEMBER(int, first_wedge) \
    MEMBER(int, first_influence) \
    MEMBER(int, first_delta) \
    MEMBER(int, first_joint) \
    MEMBER(int, first_shell_index) /* Of the triangles that the fast method draws. */ \
    MEMBER(int, first_fin) \
    MEMBER(int, first_triangle_key) \
    MEMBER(int, first_fin_key) \
    MEMBER(float, layers) /* How many are drawn in this frame. */ \
    MEMBER(float, coarseness) /* 1 at full quality; more lengthens the steps and the runs of merged layers. */ \
    MEMBER(float, fins_on) \
    MEMBER(float, fin_spacing) \
    MEMBER(float, has_pattern) \
    MEMBER(float, is_coarse) /* The shells are lit for each pixel. */ \
    MEMBER(float, mask_reach) /* How far from a point, in UV, the mask still holds the skin round that point. */ \
    MEMBER(float, bare_dye) /* 1 if the preset dyes bare skin too, and 0 if it dyes only what has fur. */ \
    MEMBER(float, is_toon) \
    MEMBER(float, is_unlit) \
    MEMBER(float, shade_shift) \
    MEMBER(float, shade_softness) \
    MEMBER(float, received_shadow) \
    MEMBER(float, gi_equalisation)

struct SurfaceValues {
    SURFACE_MEMBERS(DECLARE_MEMBER)
};

#if STAGE_IS_COMPUTE

layout(binding = SURFACE_RECORDS_UNIT) uniform usamplerBuffer surface_records;

SurfaceValues surface;
vec4 shell_values[SHELL_VALUE_COUNT];

SurfaceValues read_surface_values(usamplerBuffer records, int first_texel) {
    SurfaceValues values;
    int word = 0;
    SURFACE_MEMBERS(READ_MEMBER)
    return values;
}

void read_surface_record(int index) {
    surface = read_surface_values(surface_records, index * RECORD_TEXELS);
    int first = index * RECORD_TEXELS + FIRST_SHELL_TEXEL;
    // Written out, so that every compiler can drop the reads that a pass does not use.
#define READ_SHELL(i) shell_values[i] = uintBitsToFloat(texelFetch(surface_records, first + i));
#define READ_FOUR_SHELLS(i) READ_SHELL(i) READ_SHELL(i + 1) READ_SHELL(i + 2) READ_SHELL(i + 3)
    READ_FOUR_SHELLS(0) READ_FOUR_SHELLS(4) READ_FOUR_SHELLS(8) READ_FOUR_SHELLS(12)
    appearance.shade_shift = surface.shade_shift;
    appearance.shade_softness = surface.shade_softness;
    appearance.received_shadow = surface.received_shadow;
    appearance.gi_equalisation = surface.gi_equalisation;
}

#define SURFACE_IS_TOON (surface.is_toon > 0.5)
#define SURFACE_IS_UNLIT (surface.is_unlit > 0.5)

#else

layout(std140, binding = SURFACE_BLOCK) uniform Surface { SurfaceValues surface_block; };
layout(std140, binding = SHELL_BLOCK) uniform Shell { vec4 shell_block[SHELL_VALUE_COUNT]; };

#if COPIES_UNIFORMS && STAGE_IS_FRAGMENT
SurfaceValues surface = surface_block;
vec4 shell_values[SHELL_VALUE_COUNT] = shell_block;
#else
#define surface surface_block
#define shell_values shell_block
#endif

#define SURFACE_IS_TOON (IS_TOON != 0)
#define SURFACE_IS_UNLIT (IS_UNLIT != 0)

#endif

layout(binding = MASK_UNIT) uniform sampler2D mask_texture;

const vec4 PLAIN_MASK = vec4(1);

vec2 mask_uv(vec4 uv_sets) {
    return shell_mask_uv_set > 0.5 ? uv_sets.zw : uv_sets.xy;
}

vec2 within_mask_reach(vec2 offset) {
    return offset * min(1.0, surface.mask_reach / max(length(offset), 1e-9));
}

vec4 sample_mask(vec2 uv, mat2 gradient) {
#if HAS_MASK && READS_QUICKLY && !HAS_FINE_MASK
    // Such a mask is smooth, so `mip_bias` would change little.
    return read_one_level(mask_texture, uv, min(squared_side_of(gradient), square(min(surface.mask_reach, 1.0))));
#elif HAS_MASK
    gradient *= exp2(shell_mip_bias);
    gradient = mat2(within_mask_reach(gradient[0]), within_mask_reach(gradient[1]));
    return textureGrad(mask_texture, uv, gradient[0], gradient[1]);
#else
    return PLAIN_MASK;
#endif
}
