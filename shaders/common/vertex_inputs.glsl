// The attributes that JoinedSurfaces::attach() supplies: Posed, Fixed, the tint, the light and View.

#include "common/bindings.glsl"

layout(location = ROOT_ATTRIBUTE) in vec4 in_root;
layout(location = ROOT_ATTRIBUTE + 1) in vec3 in_fur_normal;
layout(location = ROOT_ATTRIBUTE + 2) in vec3 in_bend;
layout(location = ROOT_ATTRIBUTE + 3) in vec3 in_normal;
layout(location = UV_SETS_ATTRIBUTE) in vec4 in_uv_sets;
layout(location = UV_SETS_ATTRIBUTE + 1) in vec2 in_chart;
layout(location = MODEL_UVS_ATTRIBUTE) in vec4 in_model_uvs;
layout(location = COLOUR_REACH_ATTRIBUTE) in float in_colour_reach;  // How far it is to a UV seam, in scene units.
layout(location = TINT_ATTRIBUTE) in vec4 in_tint;
layout(location = LIGHT_ATTRIBUTE) in mat3x4 in_light;
layout(location = FACING_ATTRIBUTE) in vec4 in_facing;
layout(location = FACING_ATTRIBUTE + 1) in float in_merge_level;
layout(location = FACING_ATTRIBUTE + 2) in vec3 in_stretch;
layout(location = LAYER_SPAN_ATTRIBUTE) in vec2 in_layer_span;  // For each draw: the layer under the first to draw, and the last.
