#pragma once

#include <cmath>
#include <numbers>
#include <optional>

namespace floof {

/// A low-pass filter that opens up with speed: calm at rest, quick in motion.
/// Casiez, Roussel and Vogel, "1 Euro Filter", CHI 2012.
class OneEuroFilter {
public:
    struct Tuning {
        float rest_hertz;       ///< The cut-off at rest.
        float hertz_per_speed;  ///< What one unit a second adds to it.
    };

    /// Takes a value, `seconds` (above 0) after the last.
    float filter(float value, float seconds, const Tuning& tuning) {
        constexpr float kSpeedHertz = 2;
        const float last = value_.value_or(value);
        speed_ += blend(kSpeedHertz, seconds) * ((value - last) / seconds - speed_);
        value_ = last + blend(tuning.rest_hertz + tuning.hertz_per_speed * std::abs(speed_), seconds) * (value - last);
        return *value_;
    }

private:
    static float blend(float hertz, float seconds) {
        return 1 / (1 + 1 / (2 * std::numbers::pi_v<float> * hertz * seconds));
    }

    std::optional<float> value_;
    float speed_ = 0;
};

}  // namespace floof
