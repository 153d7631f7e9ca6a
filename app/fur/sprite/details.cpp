#include "fur/sprite/details.h"

#include <array>
#include <cstdlib>
#include <glm/glm.hpp>

namespace floof {
namespace {

// Sizes are shares of the figure's longer side, and areas of its area.
constexpr float kWidestLine = 0.016F;
constexpr float kWidestOutline = 0.04F;
constexpr float kWidestLightLine = 0.004F;
constexpr float kSmallIsland = 0.012F;
constexpr float kLargeIsland = 0.06F;

/// The value that only `share` of the figure's texels exceed. Thresholds rise to it in a busy painting or a photo,
/// which would otherwise be all detail.
float level_of_top(const Bytes& values, const Distances& depth, float share) {
    std::array<std::size_t, 256> counts{};
    std::size_t total = 0;
    for (std::size_t at = 0; at < values.count(); ++at) {
        counts[values[at]] += depth[at] > 0 ? 1 : 0;
        total += depth[at] > 0 ? 1 : 0;
    }
    int level = 255;
    for (std::size_t above = 0; level > 0; --level) {
        above += counts[level];
        if (static_cast<float>(above) > share * static_cast<float>(total)) {
            break;
        }
    }
    return static_cast<float>(level);
}

/// How far each texel lies below what is on both sides of it, within the figure: a morphological top-hat.
Bytes valleys(const Bytes& heights, const Distances& depth, int radius) {
    const auto within = [&](const Bytes& bytes, int outside) {
        return make_bytes(bytes.size, [&](std::size_t at) { return depth[at] > 0 ? bytes[at] : outside; });
    };
    const Bytes filled = eroded(within(dilated(within(heights, 0), radius), 255), radius);
    return make_bytes(heights.size, [&](std::size_t at) { return depth[at] > 0 ? filled[at] - heights[at] : 0; });
}

Bytes find_lines(const Bytes& luma, const Distances& depth, const DetailScale& scale, float widest) {
    const Bytes dark = valleys(luma, depth, static_cast<int>(widest));
    const Bytes light = valleys(make_bytes(luma.size, [&](std::size_t at) { return 255 - luma[at]; }), depth,
                                static_cast<int>(std::max(kWidestLightLine * scale.figure, 1.0F)));
    const Bytes strength =
        make_bytes(luma.size, [&](std::size_t at) { return std::max<int>(dark[at], light[at] / 2); });
    const float faintest = std::max(22 / scale.eagerness, level_of_top(strength, depth, 0.22F));
    return make_bytes(luma.size, [&](std::size_t at) {
        return std::clamp((static_cast<float>(strength[at]) - faintest) * 20, 0.0F, 255.0F);
    });
}

/// A bold line round the figure is too wide for find_lines(), which must not take markings for lines. It is dark all
/// the way out to the background.
Bytes find_bold_outline(const Bytes& luma, const Distances& depth, float widest) {
    const Bytes dark = valleys(luma, depth, static_cast<int>(widest));
    const auto is_ink = [&](std::size_t at) { return depth[at] < widest && luma[at] < 60 && dark[at] > 25; };
    const Distances from_rim =
        distance_to(make_bytes(luma.size, [&](std::size_t at) { return depth[at] < 4 && is_ink(at); }));
    return make_bytes(luma.size, [&](std::size_t at) { return is_ink(at) && from_rim[at] <= depth[at] ? 255 : 0; });
}

Bytes edge_strengths(const Image& picture, int step) {
    Bytes strengths({picture.width, picture.height});
    const auto change = [](const std::uint8_t* a, const std::uint8_t* b) {
        const int most = std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
        return std::min(a[3], b[3]) < 128 ? 0 : most;
    };
    for (int y = step; y + step < picture.height; ++y) {
        for (int x = step; x + step < picture.width; ++x) {
            strengths(x, y) = std::max(change(picture.pixel(x - step, y), picture.pixel(x + step, y)),
                                       change(picture.pixel(x, y - step), picture.pixel(x, y + step)));
        }
    }
    return strengths;
}

/// Sums over a patch of even colour, and over its shore.
struct Island {
    std::vector<std::uint32_t> texels;
    float luma = 0;
    float shore = 0;
    float shore_strength = 0;
    float shore_inked = 0;
    float shore_at_outline = 0;
    float shore_near_outline = 0;

    bool is_feature(float figure_area, float eagerness) const {
        const auto area = static_cast<float>(texels.size());
        if (shore_at_outline > 0.15F * shore || shore_strength * eagerness < 48 * shore) {
            return false;  // An ear's tip, or a blush or a shadow.
        }
        const bool like_an_eye = (luma < 70 * area || luma > 225 * area || shore_inked > 0.6F * shore) &&
                                 shore_near_outline < 0.3F * shore;  // Unlike the inside of an ear.
        return area < (like_an_eye ? kLargeIsland : kSmallIsland) * eagerness * figure_area;
    }
};

Bytes find_spots(const Image& picture, const Bytes& luma, const Bytes& lines, const Distances& depth,
                 const DetailScale& scale, float outline_width) {
    const int step = static_cast<int>(std::max({0.002F * scale.figure, 0.6F * scale.drawn_pixel, 1.0F}));
    const Bytes edges = edge_strengths(picture, step);
    const Bytes edges_nearby = dilated(edges, 2 * step);
    const Bytes lines_nearby = dilated(lines, 2 * step + 1);
    const float weakest = std::max(16.0F, level_of_top(edges, depth, 0.2F));
    enum Kind : std::uint8_t { kShore, kOpen, kVisited };
    Bytes kinds = make_bytes(luma.size, [&](std::size_t at) {
        return depth[at] > 0 && static_cast<float>(edges[at]) <= weakest ? kOpen : kShore;
    });
    const auto figure_area = static_cast<float>(std::ranges::count_if(depth.values, [](float d) { return d > 0; }));

    Bytes features(luma.size);
    const auto width = static_cast<std::uint32_t>(picture.width);
    for (std::uint32_t seed = 0; seed < kinds.count(); ++seed) {
        if (kinds[seed] != kOpen) {
            continue;
        }
        Island island{.texels = {seed}};
        kinds[seed] = kVisited;
        for (std::size_t next = 0; next < island.texels.size(); ++next) {
            const std::uint32_t at = island.texels[next];
            const std::uint32_t x = at % width;
            island.luma += static_cast<float>(luma[at]);
            for (const std::uint32_t beside :
                 {x > 0 ? at - 1 : ~0U, x + 1 < width ? at + 1 : ~0U, at - width, at + width}) {
                const bool off_picture = beside >= kinds.count();
                if (off_picture || kinds[beside] == kShore) {
                    island.shore += 1;
                    island.shore_strength += static_cast<float>(edges_nearby[at]);
                    island.shore_inked += lines_nearby[at] > 127 ? 1.0F : 0.0F;
                    island.shore_at_outline += off_picture || depth[at] < outline_width ? 1.0F : 0.0F;
                    island.shore_near_outline += depth[at] < 0.08F * scale.figure ? 1.0F : 0.0F;
                } else if (kinds[beside] == kOpen) {
                    kinds[beside] = kVisited;
                    island.texels.push_back(beside);
                }
            }
        }
        if (std::ssize(island.texels) > 4 && island.is_feature(figure_area, scale.eagerness)) {
            std::ranges::for_each(island.texels, [&](std::uint32_t at) { features[at] = 255; });
        }
    }
    return dilated(features, 2 * step);  // Takes in the shores.
}

}  // namespace

Details find_details(const Image& picture, const Distances& depth, const DetailScale& scale) {
    if (scale.eagerness <= 0) {
        return {Bytes(depth.size), Bytes(depth.size)};
    }
    const Bytes luma = make_bytes(depth.size, [&](std::size_t at) {
        return (77 * picture.rgba[4 * at] + 150 * picture.rgba[4 * at + 1] + 29 * picture.rgba[4 * at + 2]) / 256;
    });
    const float widest = std::max({kWidestLine * scale.figure, 1.3F * scale.drawn_pixel, 2.0F});
    const float outline_width = 1.4F * widest;
    const Bytes lines = find_lines(luma, depth, scale, widest);
    const Bytes islands = find_spots(picture, luma, lines, depth, scale, outline_width);
    Details details{islands, find_bold_outline(luma, depth, kWidestOutline * scale.figure)};
    const Bytes near_bold = dilated(details.outline, 2);
    for (std::size_t at = 0; at < lines.count(); ++at) {
        std::uint8_t& kind = (depth[at] > outline_width && near_bold[at] == 0 ? details.features : details.outline)[at];
        kind = std::max(kind, lines[at]);
    }
    return details;
}

}  // namespace floof
