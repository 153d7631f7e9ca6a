#include "runtime/governor.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace floof {
namespace {

constexpr std::array<QualityLevel, 8> kLadder = {{
    {"Full", {}, 1},
    {"Fewer layers", {.layers = 0.5F, .strands = 0.85F}, 0.78},
    {"Fewest layers", {.layers = 0.25F, .strands = 0.72F}, 0.66},
    {"Slightly softer", {.layers = 0.25F, .resolution = 0.85F, .strands = 0.62F}, 0.54},
    {"Softer", {.layers = 0.25F, .resolution = 0.72F, .strands = 0.52F}, 0.44},
    {"No fins", {.layers = 0.25F, .resolution = 0.65F, .strands = 0.4F, .fins = false}, 0.35},
    {"Lowest", {.layers = 0.25F, .resolution = 0.5F, .strands = 0.2F, .fins = false, .shadows = false}, 0.25},
    {"Fur off", {.resolution = 0.75F, .strands = 0, .fins = false, .shadows = false, .fur = false}, 0.16},
}};

// Each decision takes the median of this many frames and this long, so a stall such as a shader compile is ignored.
constexpr std::size_t kFewestFrames = 5;
constexpr double kShortestSpan = 300;

constexpr double kComfortableShare = 0.85;  // Of the budget. The gap up to 1 is the hysteresis.
constexpr double kFirstWait = 2000;
constexpr double kWaitGrowth = 4;
constexpr int kMostFailuresCounted = 4;
constexpr double kTrialSpan = 20'000;
constexpr double kClearlyCheaper = 0.6;

}  // namespace

std::span<const QualityLevel> quality_ladder() {
    return kLadder;
}

double wait_for_others(double waited_milliseconds, std::optional<double> gpu_milliseconds) {
    // Some drivers have no clock, and give 0.
    return gpu_milliseconds > 0.0 ? std::max(waited_milliseconds - *gpu_milliseconds, 0.0) : 0;
}

void Governor::observe(double milliseconds) {
    const double span = std::max(milliseconds, budget_.milliseconds());
    now_ += span;
    recent_span_ += span;
    recent_costs_.push_back(milliseconds);
    if (recent_costs_.size() < kFewestFrames || recent_span_ < kShortestSpan) {
        return;
    }
    std::ranges::sort(recent_costs_);
    const double cost = recent_costs_[(recent_costs_.size() - 1) / 2];
    const double judged_span = std::exchange(recent_span_, 0);
    recent_costs_.clear();

    if (on_trial_ && now_ - on_trial_->time > kTrialSpan) {
        on_trial_.reset();
        failed_steps_ = 0;
    }
    if (level_ == kFloor) {
        floor_cost_ = cost;
    }
    if (cost > budget_.milliseconds()) {
        when_late(cost);
    } else {
        when_in_time(cost, judged_span);
    }
}

void Governor::when_late(double cost) {
    roomy_span_ = 0;
    if (const std::optional<StepUp> failed = std::exchange(on_trial_, std::nullopt)) {
        failed_steps_ = std::min(failed_steps_ + 1, kMostFailuresCounted);
        cost_before_failure_ = failed->cost_before;
        move_to(level_ + 1);
        return;
    }
    const double comfortable = kComfortableShare * budget_.milliseconds();
    out_of_reach_ =
        level_ == bottom() || (level_ == kFloor && futile_bottom_share_ && cost * *futile_bottom_share_ > comfortable);
    if (should_return_to_floor(cost)) {
        futile_bottom_share_ = cost / floor_cost_;
        move_to(kFloor);
    } else if (!out_of_reach_) {
        // It stops at the floor, to learn its cost, and turns the fur off only when all else has been tried.
        const int furthest = level_ < kFloor ? kFloor : static_cast<int>(kLadder.size()) - 2;
        int level = level_ + 1;
        while (level < furthest && predicted(cost, level) > comfortable) {
            ++level;
        }
        move_to(level);
    }
}

void Governor::when_in_time(double cost, double span) {
    out_of_reach_ = false;
    if (level_ < kFloor) {
        futile_bottom_share_.reset();
    }
    const bool roomy = level_ > 0 && predicted(cost, level_ - 1) < kComfortableShare * budget_.milliseconds();
    roomy_span_ = roomy ? roomy_span_ + span : 0;
    const bool load_has_gone = cost < kClearlyCheaper * cost_before_failure_;
    if (roomy_span_ >= kFirstWait * std::pow(kWaitGrowth, load_has_gone ? 0 : failed_steps_)) {
        on_trial_ = StepUp{now_, cost};
        move_to(level_ - 1);
    }
}

/// The bottom pays if it nearly meets the budget, or at least doubles the floor's frame rate.
bool Governor::should_return_to_floor(double cost) const {
    return level_ == bottom() && cost > 1.25 * budget_.milliseconds() && cost > 0.5 * floor_cost_;
}

int Governor::bottom() const {
    return static_cast<int>(kLadder.size()) - (budget_.may_turn_fur_off ? 1 : 2);
}

double Governor::predicted(double cost, int level) const {
    return cost * kLadder[level].cost / kLadder[level_].cost;
}

void Governor::move_to(int level) {
    level_ = level;
    roomy_span_ = 0;
}

}  // namespace floof
