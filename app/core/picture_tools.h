#pragma once

#include <cstdint>
#include <glm/vec2.hpp>

#include "core/image.h"

/// For pictures with straight alpha.
namespace floof {

enum class Enlarge { kSmoothly, kAsBlocks };

/// The part of a picture from `from` to `to`, in its pixels, at another size. What lies outside it is clear.
/// Whole pixels at the same scale are copied exactly.
Image resample(const Image& source, glm::vec2 from, glm::vec2 to, glm::ivec2 size, Enlarge how = Enlarge::kSmoothly);

/// Writes `source` into `target`, with its top left pixel at `corner`. What falls outside is left out.
void copy_pixels(const Image& source, glm::ivec2 corner, Image& target);

/// The lowest alpha of any pixel, 0..1.
float least_alpha(const Image& picture);

Image made_opaque(Image picture);

/// Whether two pixels differ by more than compression would make them.
bool pixels_differ(const std::uint8_t* a, const std::uint8_t* b);

/// How many pixels differ between two pictures of one size, as a share of those that the first has drawn.
float share_changed(const Image& a, const Image& b);

}  // namespace floof
