#include "animation/vowels.h"

#include <algorithm>
#include <numeric>

namespace floof {

Vowels mix_vowels(const ShapeWeights& shapes) {
    using enum Shape;
    const auto pair = [&](Shape left, Shape right) { return (shapes[left] + shapes[right]) / 2; };
    const auto unit = [](float value) { return std::clamp(value, 0.0F, 1.0F); };
    // Quiet speech barely opens the jaw, so small openings are boosted; the curve still ends at 1.
    const float gap =
        unit(shapes[kJawOpen] - shapes[kMouthClose] + 0.3F * pair(kMouthLowerDownLeft, kMouthLowerDownRight));
    const float open = gap * (1.6F - 0.6F * gap);
    const float round = unit(std::max(shapes[kMouthPucker], shapes[kMouthFunnel]));
    const float smile = pair(kMouthSmileLeft, kMouthSmileRight) * (1 - round);
    const float stretch = pair(kMouthStretchLeft, kMouthStretchRight) * (1 - round);
    // A smile with shut lips must not hang the mouth open, so "ee" and "ih" mostly wait for the jaw.
    const float parted = 0.2F + 0.5F * open;

    const float aa = open * (1 - round) * (1 - 0.6F * std::max(smile, stretch));
    const float ih = stretch * parted;
    const float ou = shapes[kMouthPucker] * (1 - open);
    const float ee = smile * parted;
    const float oh = round * open + 0.6F * shapes[kMouthFunnel] * (1 - open);
    Vowels vowels = {aa, ih, ou, ee, oh};
    const float total = std::max(1.0F, std::accumulate(vowels.begin(), vowels.end(), 0.0F));
    for (float& vowel : vowels) {
        vowel /= total;
    }
    return vowels;
}

}  // namespace floof
