// A drawing's card, which arrives posed. The inputs mirror CardVertex in app/fur/sprite.

#include "common/frame.glsl"

layout(location = 0) in vec4 position;
layout(location = 1) in vec4 in_uvs;
layout(location = 2) in vec4 in_times[2];

layout(location = 0) out vec4 uvs;
layout(location = 1) out vec4 times[2];

void main() {
    gl_Position = project(position.xyz);
    uvs = in_uvs;
    times = in_times;
}
