flat in vec3 v_colour;

layout(location = 0) out vec4 premultiplied;

void main() {
    premultiplied = vec4(v_colour, 1);
}
