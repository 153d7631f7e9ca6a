#include "animation/voice.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace floof {
namespace {

using enum Shape;

struct SpeechShape {
    Shape shape;
    Vowels weights;
};

constexpr std::array<SpeechShape, 10> kSpeechShapes = {{{kJawOpen, {0.7F, 0.22F, 0.16F, 0.34F, 0.5F}},
                                                        {kMouthPucker, {0, 0, 0.85F, 0, 0.25F}},
                                                        {kMouthFunnel, {0, 0, 0.35F, 0, 0.65F}},
                                                        {kMouthStretchLeft, {0, 0.5F, 0, 0.4F, 0}},
                                                        {kMouthStretchRight, {0, 0.5F, 0, 0.4F, 0}},
                                                        {kMouthLowerDownLeft, {0.25F, 0.35F, 0, 0.3F, 0}},
                                                        {kMouthLowerDownRight, {0.25F, 0.35F, 0, 0.3F, 0}},
                                                        {kMouthUpperUpLeft, {0.1F, 0.25F, 0, 0.15F, 0}},
                                                        {kMouthUpperUpRight, {0.1F, 0.25F, 0, 0.15F, 0}},
                                                        {kMouthClose, {}}}};

float loudness(const Vowels& vowels) {
    return std::accumulate(vowels.begin(), vowels.end(), 0.0F);
}

}  // namespace

Vowels spoken_vowels(const Vowels& visemes, float gain) {
    Vowels vowels{};
    std::ranges::transform(visemes, vowels.begin(), [&](float weight) {
        return std::isfinite(weight) ? std::clamp(weight, 0.0F, 1.0F) * gain : 0;
    });
    const float total = std::max(loudness(vowels), 1.0F);
    std::ranges::for_each(vowels, [&](float& vowel) { vowel /= total; });
    return vowels;
}

void speak_with_shapes(const Vowels& vowels, ShapeWeights& shapes) {
    for (const auto& [shape, weights] : kSpeechShapes) {
        // The camera lags the voice, so its lips give way to the new vowel. Its jaw is trusted more.
        const float kept = 1 - loudness(vowels) * (shape == kJawOpen ? 0.25F : 1);
        shapes[shape] =
            std::max(shapes[shape] * kept, std::inner_product(vowels.begin(), vowels.end(), weights.begin(), 0.0F));
    }
}

void make_room_for_vowels(const Vowels& vowels, ShapeWeights& shapes) {
    for (const SpeechShape& speech : kSpeechShapes) {
        shapes[speech.shape] *= 1 - loudness(vowels);
    }
}

}  // namespace floof
