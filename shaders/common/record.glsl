// A compute pass serves many surfaces, so it reads from a buffer what a draw has in a uniform block. A list of members,
// given as a macro, declares the struct and reads it. Each vec3 must start a texel.

#define DECLARE_MEMBER(type, name) type name;

// These read into `values`, from `first_texel` of `records` on, and count in `word`.
#define READ_int(value) value = int(texelFetch(records, first_texel + word / 4)[word % 4]); ++word;
#define READ_float(value) value = uintBitsToFloat(texelFetch(records, first_texel + word / 4)[word % 4]); ++word;
#define READ_vec3(value) value = uintBitsToFloat(texelFetch(records, first_texel + word / 4).xyz); word += 3;
#define READ_MEMBER(type, name) READ_##type(values.name)
