#pragma once

#include "gl/objects.h"

namespace floof {

/// Whether compressed_texture() takes a picture of this size, with the current context's driver.
bool can_compress(glm::ivec2 size);

/// An sRGB texture with every mip level, in BC1 blocks. That drops the alpha, and takes an eighth of the memory.
gl::Texture compressed_texture(const Image& picture);

}  // namespace floof
