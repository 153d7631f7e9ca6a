#pragma once

#include "animation/vowels.h"

namespace floof {

/// Tracked visemes times `gain`, made safe: they are numbers, and sum to at most 1.
Vowels spoken_vowels(const Vowels& visemes, float gain);

/// For a mouth with no vowels of its own: moves the jaw and the lips to say them. The camera keeps what it shows more
/// strongly, such as a yawn or a smile.
void speak_with_shapes(const Vowels& vowels, ShapeWeights& shapes);

/// For a mouth that has them: takes from the camera's jaw and lips as much as the vowels give, or it would open twice.
void make_room_for_vowels(const Vowels& vowels, ShapeWeights& shapes);

}  // namespace floof
