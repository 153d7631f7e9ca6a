#include "material/strand_map.h"

#include <algorithm>

#include "core/error.h"

namespace floof {

void require_grey_map(const Image& picture, std::string_view name) {
    constexpr int kWidestGrey = 24;  // Between channels. Lossy formats tint a grey picture a little.
    std::size_t coloured = 0;
    for (std::size_t at = 0; at < picture.rgba.size(); at += 4) {
        const auto [least, most] = std::minmax({picture.rgba[at], picture.rgba[at + 1], picture.rgba[at + 2]});
        coloured += picture.rgba[at + 3] > 0 && most - least > kWidestGrey ? 1 : 0;
    }
    const std::size_t percent = 400 * coloured / std::max<std::size_t>(picture.rgba.size(), 1);
    if (percent > 0) {
        fail(
            "{} is a colour picture ({}% of its pixels), but a strand map must be grey, from black for none to white "
            "for all; save it as greyscale",
            name, percent);
    }
}

}  // namespace floof
