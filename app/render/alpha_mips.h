#pragma once

#include <optional>
#include <vector>

#include "core/image.h"

namespace floof {

/// The mip levels, from 1 down to a single texel, of an sRGB picture whose alpha says where a surface is.
///
/// Colours are averaged in linear light and weighted by alpha, so that what is painted in the holes does not bleed into
/// the rest. With a `cutoff`, 0..1, the levels' alpha is the share of the picture's texels that reach it: averaging the
/// alpha itself and then cutting it would wear thin lines away.
std::vector<Image> alpha_mips(const Image& picture, std::optional<float> cutoff);

}  // namespace floof
