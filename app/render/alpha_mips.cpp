#include "render/alpha_mips.h"

#include <algorithm>

#include "core/edge_bleed.h"
#include "core/mip_level.h"

namespace floof {
namespace {

AlphaTable presence_table(std::optional<float> cutoff) {
    AlphaTable table{};
    for (int alpha = 0; alpha < std::ssize(table); ++alpha) {
        const int cut = static_cast<float>(alpha) / 255 >= cutoff.value_or(0) ? 255 : 0;
        table[alpha] = static_cast<std::uint8_t>(cutoff ? cut : alpha);
    }
    return table;
}

}  // namespace

std::vector<Image> alpha_mips(const Image& picture, std::optional<float> cutoff) {
    std::vector<Image> levels;
    for (const Image* last = &picture; last->width > 1 || last->height > 1; last = &levels.back()) {
        const AlphaTable presence = presence_table(levels.empty() ? cutoff : std::nullopt);
        levels.push_back(next_mip_level(*last, &presence));
    }
    std::ranges::for_each(levels, bleed_edges);
    return levels;
}

}  // namespace floof
