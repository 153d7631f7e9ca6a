#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "render/frame_settings.h"

namespace floof {

struct QualityLevel {
    std::string_view name;
    Quality quality;
    double cost = 1;  ///< Roughly, against the first level. It only guides how far to step.
};

/// Best first. Only the last turns the fur off.
std::span<const QualityLevel> quality_ladder();

struct FrameBudget {
    double frames_per_second = 30;
    bool may_turn_fur_off = false;

    double milliseconds() const { return 1000 / frames_per_second; }
    bool operator==(const FrameBudget&) const = default;
};

/// Of the time that a frame was waited for, the part that the GPU's own timestamps do not account for. It went on other
/// programs, such as a game, and a lower quality would not shorten it.
double wait_for_others(double waited_milliseconds, std::optional<double> gpu_milliseconds);

/// Picks the best quality that holds a frame rate. It knows time only through the costs that it is given.
///
/// It steps down as soon as most recent frames are late, and up only after a spell with room to spare; each step
/// up that fails makes that spell longer. Levels under kFloor look poor, so it leaves them if they do not pay.
class Governor {
public:
    static constexpr int kFloor = 4;

    explicit Governor(const FrameBudget& budget) : budget_(budget) {}

    /// Takes what a frame at the current level cost, from its start until the GPU had finished it, less
    /// wait_for_others().
    void observe(double milliseconds);

    int level() const { return level_; }
    const Quality& quality() const { return quality_ladder()[level_].quality; }
    const FrameBudget& budget() const { return budget_; }

    /// Frames are late, and no lower level is worth taking.
    bool out_of_reach() const { return out_of_reach_; }

private:
    struct StepUp {
        double time = 0;
        double cost_before = 0;
    };

    void when_late(double cost);
    void when_in_time(double cost, double span);
    bool should_return_to_floor(double cost) const;
    int bottom() const;
    double predicted(double cost, int level) const;
    void move_to(int level);

    FrameBudget budget_;
    int level_ = 0;
    bool out_of_reach_ = false;

    // All times are in milliseconds.
    double now_ = 0;
    std::vector<double> recent_costs_;
    double recent_span_ = 0;
    double roomy_span_ = 0;  ///< How long the level above has looked affordable.

    std::optional<StepUp> on_trial_;
    int failed_steps_ = 0;
    double cost_before_failure_ = 0;

    double floor_cost_ = 0;
    std::optional<double> futile_bottom_share_;  ///< The bottom's cost against the floor's, once it has not paid.
};

}  // namespace floof
