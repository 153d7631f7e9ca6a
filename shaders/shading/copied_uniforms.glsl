// The uniforms that each part of the shading reads, as lists for common/uniform_copies.glsl. One that is left out is
// only slower to read.

#define LIGHT_UNIFORMS(COPY) \
    COPY(vec3, eye, frame.eye) \
    COPY(vec3, key_direction, frame.light_direction[0].xyz) \
    COPY(vec3, fill_direction, frame.light_direction[1].xyz) \
    COPY(vec3, back_direction, frame.light_direction[2].xyz) \
    COPY(vec3, key_colour, frame.light_colour[0].rgb) \
    COPY(vec3, fill_colour, frame.light_colour[1].rgb) \
    COPY(vec3, back_colour, frame.light_colour[2].rgb) \
    COPY(vec3, sky_colour, frame.sky_colour) \
    COPY(vec3, ground_colour, frame.ground_colour) \
    COPY(vec3, shadow_x, frame.shadow_projection[0].xyz) \
    COPY(vec3, shadow_y, frame.shadow_projection[1].xyz) \
    COPY(vec3, shadow_z, frame.shadow_projection[2].xyz) \
    COPY(vec3, shadow_origin, frame.shadow_projection[3].xyz) \
    COPY(float, shadow_strength, frame.shadow_strength) \
    COPY(float, shadow_texel, frame.shadow_texel) \
    COPY(float, shadow_depth_range, frame.shadow_depth_range) \
    COPY(float, toon, shell_toon)

#define COLOUR_UNIFORMS(COPY) \
    COPY(vec4, base_colour, appearance.base_colour) \
    COPY(vec3, emissive, appearance.emissive) \
    COPY(vec3, shade_colour, appearance.shade_colour) \
    COPY(float, saturation, shell_saturation) \
    COPY(float, bleach, shell_bleach) \
    COPY(vec3, tint, shell_tint) \
    COPY(vec3, root_color, shell_root_color) \
    COPY(vec3, tip_color, shell_tip_color) \
    COPY(float, opacity, shell_opacity) \
    COPY(float, density, shell_density) \
    COPY(float, mip_bias, shell_mip_bias) \
    COPY(float, mask_reach, surface.mask_reach)
