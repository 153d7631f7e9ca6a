#pragma once

#include <cmath>
#include <numbers>
#include <string>

#include "sound/microphone.h"

namespace floof::test {

inline const std::string kTone = "-f lavfi -i 'aevalsrc=0.5*sin(2*PI*440*t)|0.5*sin(2*PI*440*t):s=44100:d=0.25' ";

inline float tone_at(std::size_t sample) {
    return static_cast<float>(0.5 * std::sin(2 * std::numbers::pi * 440 * static_cast<double>(sample) / kSampleRate));
}

}  // namespace floof::test
