#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace floof {

/// The `value` that `share` (0..1) of the samples lie below. There must be some.
template <typename Samples, typename Value>
float quantile(const Samples& samples, float share, const Value& value) {
    std::vector<float> values(samples.size());
    std::ranges::transform(samples, values.begin(), value);
    const auto nth = values.begin() + std::lround(share * static_cast<float>(values.size() - 1));
    std::ranges::nth_element(values, nth);
    return *nth;
}

}  // namespace floof
