#include "fur/strands/settings.h"

#include <algorithm>
#include <cmath>

namespace floof {

bool has_strands(const Material& material) {
    return material.strands && material.strands->enabled;
}

StrandParams resolved_strands(const Material& material, float avatar_height, double avatar_area) {
    StrandParams values =
        with_scaled_lengths(*material.strands, strand_parameters(), length_scale(material, avatar_height));
    const auto choose = [](float& value, float automatic) { value = value > 0 ? value : automatic; };
    choose(values.height, 0.09F * avatar_height);
    choose(values.strand_density, avatar_area > 0 ? static_cast<float>(std::sqrt(values.count / avatar_area)) : 0);
    choose(values.width, std::min(0.2F / std::max(values.strand_density, 1e-20F), 0.005F * avatar_height));
    choose(values.guide_density, 25 / avatar_height);
    return values;
}

int segment_count(const StrandParams& resolved, std::size_t strands) {
    constexpr float kSegmentsPerTurn = 7;
    constexpr float kMostInAll = 6e6F;
    const float wanted = resolved.control_point_distance > 0
                             ? resolved.height / resolved.control_point_distance
                             : std::max(6.0F, resolved.curl > 0 ? kSegmentsPerTurn * resolved.curl_turns : 0);
    const float affordable = kMostInAll / static_cast<float>(std::max<std::size_t>(strands, 1));
    return static_cast<int>(std::lround(std::clamp(std::min(wanted, affordable), 2.0F, 24.0F)));
}

float detail_share(float lod) {
    return std::exp2(4 * (std::clamp(lod, 0.0F, 1.0F) - 1));
}

DetailCut::DetailCut(std::size_t count, float share) {
    if (count == 0) {
        return;
    }
    const auto all = static_cast<float>(count);
    const float whole = share * all;
    band = std::max(0.3F * whole, 1.0F);
    end = whole + band;
    used = std::min(count, static_cast<std::size_t>(std::ceil(end - 0.5F)));
    const float fading = std::min(all, end) - whole;
    widening = all / (whole + fading - fading * fading / (2 * band));
}

float DetailCut::presence(std::size_t index) const {
    return std::clamp((end - static_cast<float>(index) - 0.5F) / band, 0.0F, 1.0F);
}

}  // namespace floof
