#include "runtime/broadcast.h"

#include <algorithm>
#include <cmath>

#include "animation/head_glide.h"
#include "runtime/live_stage.h"

namespace floof {
namespace {

/// A face this old is no longer held: its source has hung.
constexpr std::chrono::seconds kStaleFace{3};

/// How often the loop looks for its first Stage, so that a low frame rate does not delay the first picture.
constexpr std::chrono::milliseconds kStartUpPoll{5};

/// Timing a frame's passes slows it, so only one frame in so long has it done.
constexpr std::chrono::milliseconds kBetweenTimedFrames{500};

}  // namespace

Broadcast::Broadcast(Scene scene, std::vector<std::unique_ptr<FrameSink>> sinks, const BroadcastOptions& options)
    : options_(options), sinks_(std::move(sinks), Delivery::kNewestOnly), budget_(options.budget) {
    inbox_.post(std::move(scene));
    thread_ = std::thread([this] { run(); });
}

Broadcast::~Broadcast() {
    stop();
}

void Broadcast::set_budget(const FrameBudget& budget) {
    const std::lock_guard lock(mutex_);
    budget_ = budget;
}

void Broadcast::set_tracker(std::shared_ptr<Tracker> tracker) {
    // The old tracker leaves in the argument, so its thread is joined after the lock is released.
    const std::lock_guard lock(mutex_);
    tracker_.swap(tracker);
    status_.face = {};
    status_.source_ended = false;
    status_.source_failure.clear();
}

BroadcastStatus Broadcast::status() const {
    const std::lock_guard lock(mutex_);
    BroadcastStatus status = status_;
    status.stage = inbox_.state();
    status.sinks = sinks_.status();
    return status;
}

void Broadcast::finish() {
    stop();
    sinks_.finish();
}

void Broadcast::stop() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
        stop_requested_.notify_all();
    }
    if (thread_.joinable()) {
        thread_.join();
    }
}

void Broadcast::run() {
    try {
        loop();
    } catch (const std::exception& error) {
        inbox_.publish({.failure = error.what()}, inbox_.state().frames);
    }
    const std::lock_guard lock(mutex_);
    status_.running = false;
}

void Broadcast::loop() {
    LiveStage stage;
    Governor governor(options_.budget);
    HeadGlide glide;
    std::int64_t frames = 0;
    const Clock::time_point start = Clock::now();
    Clock::time_point due = start;
    Clock::time_point next_timed = start;
    while (sleep_until(due)) {
        const double time = options_.start_time + to_seconds(due - start);
        const Inputs inputs = take_inputs();
        const FaceFrame face = glide.update(inputs.face, time);
        if (inputs.budget != governor.budget()) {
            governor = Governor(inputs.budget);
        }
        const Clock::time_point begun = Clock::now();
        const bool is_timed = begun >= next_timed;
        stage.receive(inbox_.take());
        stage.read_back(sinks_.wants_pixels());
        stage.time_passes(is_timed);
        std::optional<OutputFrame> frame = stage.draw(face, time, governor.quality());
        StageState state = stage.state();
        const bool starting_up = frames == 0 && !frame && state.preparing;
        inbox_.publish(std::move(state), frame ? ++frames : frames);
        if (frame) {
            frame->captured = inputs.captured;
            frame->source_time = inputs.captured ? std::optional(face.time) : std::nullopt;
            sinks_.give_texture(stage.picture());
            sinks_.put(*frame);
            const double milliseconds = to_milliseconds(Clock::now() - begun);
            governor.observe(milliseconds - stage.queued_milliseconds());
            if (is_timed) {
                next_timed = begun + kBetweenTimedFrames;
                count_passes(stage);
            }
            count_frame(stage, governor, milliseconds);
        }
        const auto period = from_seconds(1 / inputs.budget.frames_per_second);
        // After a late frame it carries on from now, instead of racing to catch up.
        due = std::max(due + (starting_up ? kStartUpPoll : period), Clock::now());
    }
}

/// False if it is time to stop.
bool Broadcast::sleep_until(Clock::time_point time) {
    std::unique_lock lock(mutex_);
    return !stop_requested_.wait_until(lock, time, [&] { return stopping_ || status_.frames == options_.frames; });
}

Broadcast::Inputs Broadcast::take_inputs() {
    const std::lock_guard lock(mutex_);
    Inputs inputs{.budget = budget_};
    try {
        if (std::optional<TrackedFrame> frame = tracker_ ? tracker_->try_take() : std::nullopt) {
            status_.face = std::move(frame->face);
            inputs.captured = frame->captured;
            last_face_ = Clock::now();
        } else if (tracker_) {
            status_.source_ended = tracker_->finished();
        }
    } catch (const std::exception& error) {
        status_.source_ended = true;
        status_.source_failure = error.what();
    }
    if (status_.source_ended || Clock::now() - last_face_ > kStaleFace) {
        status_.face = {};
    }
    inputs.face = status_.face;
    return inputs;
}

void Broadcast::count_passes(const LiveStage& stage) {
    std::vector<PassTime> passes = stage.pass_times();
    const std::lock_guard lock(mutex_);
    for (PassTime& pass : passes) {
        if (const auto old = std::ranges::find(status_.passes, pass.name, &PassTime::name);
            old != status_.passes.end()) {
            pass.milliseconds = std::lerp(old->milliseconds, pass.milliseconds, 0.5);
        }
    }
    status_.passes = std::move(passes);
}

void Broadcast::count_frame(const LiveStage& stage, const Governor& governor, double milliseconds) {
    const Clock::time_point now = Clock::now();
    const std::lock_guard lock(mutex_);
    const double blend = status_.frames <= 1 ? 1 : 0.15;
    if (status_.frames > 0) {
        seconds_per_frame_ = std::lerp(seconds_per_frame_, to_seconds(now - last_frame_), blend);
        status_.frames_per_second = 1 / seconds_per_frame_;
    }
    last_frame_ = now;
    status_.frame_milliseconds = std::lerp(status_.frame_milliseconds, milliseconds, blend);
    status_.renderer = stage.renderer_name();
    status_.level = governor.level();
    status_.out_of_reach = governor.out_of_reach();
    ++status_.frames;
}

}  // namespace floof
