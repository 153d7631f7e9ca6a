#pragma once

#include <span>
#include <string>
#include <vector>

#include "avatar/avatar.h"
#include "avatar/drawing.h"

namespace floof {

/// Chooses which of a drawing's pictures the morph weights ask for. A choice holds until its weight has clearly
/// fallen, so that a noisy tracker does not make the pictures flicker.
class FacePicker {
public:
    explicit FacePicker(const Avatar& avatar);

    /// An index into Drawing::faces: the nearest picture that there is.
    std::size_t pick(std::span<const float> morph_weights);

private:
    FaceState wanted(std::span<const float> morph_weights) const;

    std::vector<FaceState> faces_;
    std::vector<std::string> morphs_;
    FaceState last_;
};

}  // namespace floof
