// Turns the scene, which is linear and premultiplied, into the picture: sRGB, straight alpha, top row first.

layout(binding = 0) uniform sampler2D scene;
layout(location = 0) uniform vec2 drawn_size;  // The part of the scene texture that holds this frame.
layout(location = 0) out vec4 picture;

vec3 to_srgb(vec3 linear) {
    return mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, greaterThan(linear, vec3(0.0031308)));
}

void main() {
    vec2 size = vec2(textureSize(scene, 0));
    vec2 place = vec2(gl_FragCoord.x, size.y - gl_FragCoord.y);
#if IS_ENLARGED
    vec4 colour = textureLod(scene, min(place * drawn_size / size, drawn_size - 0.5) / size, 0);
#else
    vec4 colour = texelFetch(scene, ivec2(place), 0);
#endif
    bool shows = colour.a >= 0.5 / 255.0;
    picture = shows ? vec4(to_srgb(clamp(colour.rgb / colour.a, 0.0, 1.0)), colour.a) : vec4(0);
}
