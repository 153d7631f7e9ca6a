#include "tracking/voice/lip_sync.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "sound/microphone.h"
#include "tracking/voice/vowel.h"

namespace floof {
namespace {

using std::numbers::pi;

constexpr float kStepSeconds = 0.01F;
constexpr std::ptrdiff_t kStepSamples = kSampleRate / 100;
constexpr std::ptrdiff_t kStride = kSampleRate / kVoiceRate;
constexpr std::ptrdiff_t kTaps = 65;

/// A windowed sinc that keeps what the slower rate can hold.
std::array<float, kTaps> low_pass() {
    constexpr double kCutoff = 5200.0 / kSampleRate;
    std::array<float, kTaps> taps{};
    for (std::ptrdiff_t tap = 0; tap < kTaps; ++tap) {
        const double from_middle = static_cast<double>(tap) - (kTaps - 1) / 2.0;
        const double sinc =
            from_middle == 0 ? 2 * kCutoff : std::sin(2 * pi * kCutoff * from_middle) / (pi * from_middle);
        taps[tap] = static_cast<float>(sinc * (0.54 + 0.46 * std::cos(2 * pi * from_middle / (kTaps - 1))));
    }
    return taps;
}

/// The window without what lies under a voice: hum, a knock on the desk, a converter's offset.
std::array<float, kVoiceWindow> without_rumble(std::span<const float> history) {
    constexpr auto kLeak = static_cast<float>(2 * pi * 200 / kVoiceRate);
    std::array<float, kVoiceWindow> clean{};
    std::array<float, 2> rumble = {history.front(), 0};
    for (std::size_t at = 0; at < history.size(); ++at) {
        float sample = history[at];
        for (float& low : rumble) {
            sample -= low;
            low += kLeak * sample;
        }
        // The filter settles over the samples before the window.
        if (at + kVoiceWindow >= history.size()) {
            clean[at + kVoiceWindow - history.size()] = sample;
        }
    }
    return clean;
}

/// Moves toward `target` by one step of an exponential with this time constant.
void approach(float& value, float target, float seconds) {
    value += (target - value) * (1 - std::exp(-kStepSeconds / seconds));
}

}  // namespace

void LipSync::hear(std::span<const float> samples, const VoiceTuning& tuning) {
    static const std::array<float, kTaps> kLowPass = low_pass();
    window_.resize(kVoiceWindow + kStepSamples / kStride);
    unread_.insert(unread_.end(), samples.begin(), samples.end());
    auto next = unread_.begin();
    while (unread_.end() - next >= kStepSamples + kTaps) {
        for (auto fresh = std::shift_left(window_.begin(), window_.end(), kStepSamples / kStride);
             fresh != window_.end(); ++fresh, next += kStride) {
            *fresh = std::inner_product(kLowPass.begin(), kLowPass.end(), next, 0.0F);
        }
        step(tuning);
    }
    unread_.erase(unread_.begin(), next);
}

Visemes LipSync::visemes() const {
    constexpr float kShut = 0.02F;
    const float opening = std::max(opening_ - kShut, 0.0F) / (1 - kShut);
    Visemes visemes{};
    std::ranges::transform(vowels_, visemes.begin(), [&](float share) { return share * opening; });
    return visemes;
}

void LipSync::step(const VoiceTuning& tuning) {
    constexpr float kMeterFallPerSecond = 60;
    constexpr float kLeastClarity = 0.6F;
    const std::array<float, kVoiceWindow> sound = without_rumble(window_);
    const float power = std::inner_product(sound.begin(), sound.end(), sound.begin(), 0.0F) / kVoiceWindow;
    const float decibels = std::max(10 * std::log10(power + 1e-20F) + tuning.gain_decibels, kSilentDecibels);
    meter_ = std::max(decibels, meter_ - kMeterFallPerSecond * kStepSeconds);

    const Pitch pitch = decibels > tuning.gate_decibels ? find_pitch(sound) : Pitch();
    const bool voiced = pitch.clarity > kLeastClarity;
    const float wanted = wanted_opening(decibels, voiced, tuning);
    if (voiced && wanted > 0) {
        // A shut mouth takes its new shape at once, and a fading sound hardly changes it.
        const float seconds = 0.002F + 0.03F * std::min(opening_ / wanted, 4.0F);
        const Visemes heard = find_vowels(std::span(window_).last<kVoiceWindow>(), pitch.hertz);
        for (std::size_t vowel = 0; vowel < heard.size(); ++vowel) {
            approach(vowels_[vowel], heard[vowel], seconds);
        }
    }
    approach(opening_, wanted, wanted > opening_ ? 0.02F : 0.04F);
}

/// Loudness is measured against the speaker's own recent peaks, so that a hot microphone still shuts the mouth between
/// syllables and a weak one still opens it.
float LipSync::wanted_opening(float decibels, bool voiced, const VoiceTuning& tuning) {
    constexpr float kRangeDecibels = 24;
    constexpr float kNarrowestRange = 15;
    constexpr float kConsonantSeconds = 0.15F;
    constexpr float kConsonantShare = 0.4F;
    unvoiced_seconds_ = voiced ? 0 : unvoiced_seconds_ + kStepSeconds;
    if (voiced) {
        approach(usual_peak_, decibels, decibels > usual_peak_ ? 0.03F : 3);
    }
    const float shut = std::max(tuning.gate_decibels, usual_peak_ - kRangeDecibels);
    const float loudness = std::clamp((decibels - shut) / std::max(usual_peak_ - shut, kNarrowestRange), 0.0F, 1.0F);
    // Sound without a pitch is a consonant just after a vowel, and otherwise a keyboard or a fan.
    return loudness * (voiced ? 1 : unvoiced_seconds_ < kConsonantSeconds ? kConsonantShare : 0);
}

}  // namespace floof
