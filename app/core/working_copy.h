#pragma once

#include <glm/vec2.hpp>

#include "core/image.h"

/// A model's picture of 4096x4096 fills 64 MB once it is decoded, and is needed whole only to upload, paint or export
/// it. So such a picture stays encoded, beside a small copy for whatever only looks up colours.
namespace floof {

/// As decode_image, but a large picture gives a working copy.
Image decode_working_copy(std::string bytes, std::string_view name);

/// The picture that a working copy stands for. Any other picture is not copied, and must outlive the result.
std::shared_ptr<const Image> at_full_size(const Image& image);

glm::ivec2 full_size_of(const Image& image);

/// What it holds in memory.
std::size_t held_bytes(const Image& image);

}  // namespace floof
