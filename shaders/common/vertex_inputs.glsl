// The attributes that SurfaceGeometry's vertex arrays supply: Posed, Fixed, the tint, the light and View.

layout(location = 0) in vec4 in_root;
layout(location = 1) in vec3 in_fur_normal;
layout(location = 2) in vec3 in_bend;
layout(location = 3) in vec3 in_normal;
layout(location = 4) in vec4 in_uv_sets;
layout(location = 5) in vec2 in_chart;
layout(location = 6) in vec4 in_tint;
layout(location = 7) in mat3x4 in_light;
layout(location = 10) in vec4 in_facing;
layout(location = 11) in float in_merge_level;
layout(location = 12) in vec2 in_layer_span;  // For each draw: the layer under the first to draw, and the last.
