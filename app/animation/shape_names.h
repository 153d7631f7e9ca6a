#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace floof {

struct ShapeName {
    /// An ARKit shape ("eyeBlinkLeft"); one without its side ("eyeBlink") or with a side added ("cheekPuffLeft");
    /// a vowel ("aa", "ih", "ou", "ee", "oh"); or a gaze direction ("lookUp").
    std::string meaning;
    int doubt = 0;  ///< Of two morphs with one meaning, the one with less is the better match.
};

/// What a morph's or an expression's name means, in any of the spellings that avatars use.
std::optional<ShapeName> understand_shape_name(std::string_view name);

/// "eyeBlink" for "eyeBlinkLeft"; empty for a shape that is not one of a pair, such as "jawLeft".
std::string without_side(std::string_view shape);

}  // namespace floof
