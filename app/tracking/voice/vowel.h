#pragma once

#include <span>

#include "core/face_frame.h"

namespace floof {

/// A vowel lies below 6 kHz, and holds still for about 32 ms.
inline constexpr int kVoiceRate = 12000;
inline constexpr std::size_t kVoiceWindow = 384;

using VoiceWindow = std::span<const float, kVoiceWindow>;

struct Pitch {
    float hertz = 0;
    float clarity = 0;  ///< Near 1 for a voice, and under a half for a hiss or a click.
};

Pitch find_pitch(VoiceWindow sound);

/// How much the sound is like each vowel; they add up to 1. It needs no training for a speaker.
Visemes find_vowels(VoiceWindow sound, float pitch_hertz);

}  // namespace floof
