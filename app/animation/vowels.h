#pragma once

#include <array>
#include <string_view>

#include "core/face_shapes.h"

namespace floof {

inline constexpr std::array<std::string_view, 5> kVowelNames = {"aa", "ih", "ou", "ee", "oh"};

/// In the order of kVowelNames.
using Vowels = std::array<float, kVowelNames.size()>;

/// The mouth as a mix of vowels. Each is a whole mouth pose, so they never sum to more than 1.
Vowels mix_vowels(const ShapeWeights& shapes);

}  // namespace floof
