#pragma once

#include <cmath>
#include <cstdint>
#include <glm/vec2.hpp>
#include <numbers>
#include <random>

namespace floof {

/// The same numbers from a seed on every platform, which the standard's distributions do not promise.
class Random {
public:
    explicit Random(std::uint32_t seed) : engine_(seed) {}

    /// From 0 up to, but not including, 1.
    float unit() { return static_cast<float>(engine_() >> 8U) / (1U << 24U); }

    glm::vec2 in_square() { return {unit(), unit()}; }

    glm::vec2 in_disc() {
        const float angle = 2 * std::numbers::pi_v<float> * unit();
        return std::sqrt(unit()) * glm::vec2(std::cos(angle), std::sin(angle));
    }

private:
    std::mt19937 engine_;
};

}  // namespace floof
