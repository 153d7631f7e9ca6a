#pragma once

#include <string_view>

#include "core/image.h"

namespace floof {

/// Throws Error unless the picture is grey, as a density or height map must be. The message starts with `name`.
void require_grey_map(const Image& picture, std::string_view name);

}  // namespace floof
