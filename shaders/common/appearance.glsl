// A surface's own colours and textures. Mirrors AppearanceUniforms in app/render/skin/appearance_uniforms.h; the
// members without a comment are those of Appearance in app/avatar/surface.h.

#include "common/anisotropic.glsl"
#include "common/bindings.glsl"

// In the order of TextureSlot.
const int BASE_SLOT = 0;
const int EMISSIVE_SLOT = 1;
const int SHADE_SLOT = 2;
const int RIM_SLOT = 3;
const int MATCAP_SLOT = 4;
const int NORMAL_SLOT = 5;
const int METALLIC_ROUGHNESS_SLOT = 6;
const int OCCLUSION_SLOT = 7;
const int SHADING_SHIFT_SLOT = 8;
const int SHADING_GRADE_SLOT = 9;
const int RECEIVED_SHADOW_SLOT = 10;
const int OUTLINE_WIDTH_SLOT = 11;
const int ANIMATION_MASK_SLOT = 12;
const int SLOT_COUNT = 13;

struct AppearanceValues {
    vec4 uv_rows[2 * SLOT_COUNT];  // Two a slot. Each takes both UV sets to one coordinate.
    vec4 uv_offsets[SLOT_COUNT];   // z: the slot's UV set.
    vec4 base_colour;
    vec3 emissive;
    float alpha_cutoff;
    vec3 shade_colour;
    float is_toon;
    vec3 rim_colour;
    float rim_power;
    vec3 matcap_colour;
    float rim_lift;
    vec3 outline_colour;
    float outline_lighting_mix;
    vec2 outline_width;  // In scene units, and as a share of the picture's height.
    vec2 uv_scroll;      // How far a masked animation has gone where its mask is white.
    float uv_rotation;
    float roughness;
    float metallic;
    float unlit;
    float normal_scale;
    float occlusion_strength;
    float rim_lighting_mix;
    float shade_shift;
    float shade_softness;  // Half the width of the fade from lit to shade, as a cosine.
    float shift_texture_scale;
    float grade_strength;
    float received_shadow;
    float gi_equalisation;
    float specular;
    float outline_max_distance;
};

#if STAGE_IS_COMPUTE
AppearanceValues appearance;  // read_surface_record() sets what toon shading needs of it.
#else
layout(std140, binding = APPEARANCE_BLOCK) uniform Appearance { AppearanceValues appearance_block; };
#if COPIES_UNIFORMS && STAGE_IS_FRAGMENT
AppearanceValues appearance = appearance_block;
#else
#define appearance appearance_block
#endif
#endif

layout(binding = BASE_UNIT) uniform sampler2D base_texture;
layout(binding = EMISSIVE_UNIT) uniform sampler2D emissive_texture;
layout(binding = SHADE_UNIT) uniform sampler2D shade_texture;
layout(binding = ANIMATION_MASK_UNIT) uniform sampler2D animation_mask;

// Whether the surface has a texture in a slot. Only the skin's programs are told, as one bit a slot.
#define has_map(slot) ((MAPS >> (slot) & 1) != 0)

vec2 transformed_uv(int slot, vec4 uv_sets) {
    return vec2(dot(appearance.uv_rows[2 * slot], uv_sets), dot(appearance.uv_rows[2 * slot + 1], uv_sets)) +
           appearance.uv_offsets[slot].xy;
}

// Reading a texture takes two steps. slot_uv() is linear, so its result may be interpolated or stepped along;
// read_slot() does the rest. `gradient` holds the change of `uv` to the next pixel in x and in y.
#if HAS_ANIMATION_MASK

vec2 slot_uv(int slot, vec4 uv_sets) {
    return appearance.uv_offsets[slot].z > 0.5 ? uv_sets.zw : uv_sets.xy;
}

// The mask is read in the UV set of the texture that it moves.
void animate_by_mask(int slot, inout vec2 uv, inout mat2 gradient) {
    float speed = textureLod(animation_mask, transformed_uv(ANIMATION_MASK_SLOT, uv.xyxy), 0).b;
    float angle = speed * appearance.uv_rotation;
    mat2 turn = mat2(cos(angle), -sin(angle), sin(angle), cos(angle));
    vec2 moved = turn * (uv - 0.5) + 0.5 + speed * appearance.uv_scroll;
    vec4 u = appearance.uv_rows[2 * slot];
    vec4 v = appearance.uv_rows[2 * slot + 1];
    gradient = transpose(mat2(u.xy + u.zw, v.xy + v.zw)) * turn * gradient;
    uv = transformed_uv(slot, moved.xyxy);
}

#else

vec2 slot_uv(int slot, vec4 uv_sets) {
    return transformed_uv(slot, uv_sets);
}

void animate_by_mask(int slot, inout vec2 uv, inout mat2 gradient) {}

#endif

// Lines are painted in the first three slots, so only those are worth more than one read.
vec4 read_slot(sampler2D image, int slot, vec2 uv, mat2 gradient) {
    animate_by_mask(slot, uv, gradient);
#if READS_QUICKLY
    return read_one_level(image, uv, squared_side_of(gradient));
#else
    return slot <= SHADE_SLOT ? read_anisotropically(image, uv, gradient)
                              : textureGrad(image, uv, gradient[0], gradient[1]);
#endif
}

vec2 base_uv(vec4 uv_sets) {
    return slot_uv(BASE_SLOT, uv_sets);
}

vec4 last_base_texel;  // With SHADE_IS_BASE, sample_shade() must follow sample_base() at the same place.

vec4 sample_base(vec2 uv, mat2 gradient) {
#if HAS_BASE_TEXTURE
    last_base_texel = read_slot(base_texture, BASE_SLOT, uv, gradient);
    return appearance.base_colour * last_base_texel;
#else
    return appearance.base_colour;
#endif
}

vec2 emissive_uv(vec4 uv_sets) {
    return slot_uv(EMISSIVE_SLOT, uv_sets);
}

vec3 sample_emission(vec2 uv, mat2 gradient) {
#if EMITS_NOTHING
    return vec3(0);
#elif HAS_EMISSIVE_TEXTURE
    return appearance.emissive * read_slot(emissive_texture, EMISSIVE_SLOT, uv, gradient).rgb;
#else
    return appearance.emissive;
#endif
}

vec2 shade_uv(vec4 uv_sets) {
    return slot_uv(SHADE_SLOT, uv_sets);
}

vec3 sample_shade(vec2 uv, mat2 gradient) {
#if SHADE_IS_BASE
    return appearance.shade_colour * last_base_texel.rgb;
#elif HAS_SHADE_TEXTURE
    return appearance.shade_colour * read_slot(shade_texture, SHADE_SLOT, uv, gradient).rgb;
#else
    return appearance.shade_colour;
#endif
}

// Parts at least this opaque hide what is behind them, and cast shadows.
const float SOLID_ALPHA = 0.99;

// How much of the surface is there, given its base colour's alpha.
float presence(float alpha) {
#if IS_ALPHA_MASKED
    return step(appearance.alpha_cutoff, alpha);
#elif IS_ALPHA_BLENDED
    return alpha;
#else
    return 1.0;
#endif
}
