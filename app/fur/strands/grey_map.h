#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <vector>

#include "core/image.h"

namespace floof {

/// A density or height map, which repeats. See-through parts count as black; with no picture, it is white.
class GreyMap {
public:
    GreyMap() = default;
    explicit GreyMap(std::shared_ptr<const Image> picture);

    const std::shared_ptr<const Image>& picture() const { return picture_; }

    /// 0..1, smoothed between texels.
    float at(glm::vec2 uv) const;

    /// No less than the map anywhere in the box, and often little more.
    float most_within(glm::vec2 low, glm::vec2 high) const;

private:
    float texel(int x, int y) const;

    std::shared_ptr<const Image> picture_;
    std::vector<float> brightest_;  ///< Of each cell of a coarse grid.
};

}  // namespace floof
