// Copies a finished picture, and multiplies its sRGB values by its alpha, as the editor's window and Spout take them.

#include "common/bindings.glsl"

layout(binding = SOURCE_UNIT) uniform sampler2D picture;
layout(location = COLOUR_OUTPUT) out vec4 premultiplied;

void main() {
    vec4 straight = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
    premultiplied = vec4(straight.rgb * straight.a, straight.a);
}
