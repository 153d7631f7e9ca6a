#include "strands/strands.glsl"

#define UNIFORM_COPIES(COPY) \
    COPY(float, depth_per_pixel, frame.depth_per_pixel) \
    COPY(float, focal_pixels, frame.focal_pixels) \
    COPY(float, longest_shells, strands.longest_shells) \
    COPY(float, layer_bias, strands.layer_bias)

#include "common/uniform_copies.glsl"
