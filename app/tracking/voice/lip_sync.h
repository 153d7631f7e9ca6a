#pragma once

#include <span>
#include <vector>

#include "core/face_frame.h"
#include "tracking/voice/voice_settings.h"

namespace floof {

/// Turns sound into a mouth: how far it is open, and in which vowels. The result depends on the samples alone, and
/// not on how they are cut into pieces.
class LipSync {
public:
    /// How far visemes() is behind the last sample.
    static constexpr double kDelaySeconds = 0.04;

    /// Takes the next samples, at kSampleRate.
    void hear(std::span<const float> samples, const VoiceTuning& tuning);

    /// They add up to how far the mouth is open.
    Visemes visemes() const;

    float decibels() const { return meter_; }

private:
    void step(const VoiceTuning& tuning);
    float wanted_opening(float decibels, bool voiced, const VoiceTuning& tuning);

    std::vector<float> unread_;
    std::vector<float> window_;  ///< The latest sound, at the rate of the analysis.
    float meter_ = kSilentDecibels;
    float usual_peak_ = -28;
    float unvoiced_seconds_ = 1;
    float opening_ = 0;
    Visemes vowels_{1};
};

}  // namespace floof
