// In a fragment shader, the llvmpipe of Debian 12 fetches each uniform number for each pixel in turn, which takes about
// twenty times as long as reading a flat varying. So with COPIES_UNIFORMS the vertex stage hands on those that the macro
// UNIFORM_COPIES lists. Both stages call pass_uniforms() first. A GPU is quickest with plain uniforms, and keeps them.
//
// llvmpipe allows 128 numbers between the stages, and the linker drops those that are not read.

#if !COPIES_UNIFORMS
#define DECLARE_COPY(type, name, value)
#define PASS_COPY(type, name, value)
#elif STAGE_IS_FRAGMENT
#define DECLARE_COPY(type, name, value) flat in type copy_of_##name;
#define PASS_COPY(type, name, value) value = copy_of_##name;
#else
#define DECLARE_COPY(type, name, value) flat out type copy_of_##name;
#define PASS_COPY(type, name, value) copy_of_##name = value;
#endif

UNIFORM_COPIES(DECLARE_COPY)

void pass_uniforms() {
    UNIFORM_COPIES(PASS_COPY)
}
