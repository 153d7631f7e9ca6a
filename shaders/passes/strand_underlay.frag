// Copies the layer under the shells, for blending beneath them.

layout(binding = 0) uniform sampler2D layer;
layout(location = 0) out vec4 premultiplied;

void main() {
    premultiplied = texelFetch(layer, ivec2(gl_FragCoord.xy), 0);
}
