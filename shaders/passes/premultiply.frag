// Copies a finished picture, and multiplies its sRGB values by its alpha, as the editor's window and Spout take them.

layout(binding = 0) uniform sampler2D picture;
layout(location = 0) out vec4 premultiplied;

void main() {
    vec4 straight = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
    premultiplied = vec4(straight.rgb * straight.a, straight.a);
}
