// gl::Program::run counts on this size.
layout(local_size_x = 128) in;

uint item_index() {
    return gl_GlobalInvocationID.x;
}
