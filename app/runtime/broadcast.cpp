#include "runtime/broadcast.h"

#include <algorithm>
#include <cmath>

#include "animation/head_glide.h"
#include "gl/api.h"
#include "platform/headless_context.h"
#include "runtime/stage.h"

namespace floof {
namespace {

using Seconds = std::chrono::duration<double>;
using Milliseconds = std::chrono::duration<double, std::milli>;

/// A face this old is no longer held: its source has hung.
constexpr std::chrono::seconds kStaleFace{3};

}  // namespace

Broadcast::Broadcast(Scene scene, std::vector<std::unique_ptr<FrameSink>> sinks, const BroadcastOptions& options)
    : options_(options),
      sinks_(std::move(sinks), Delivery::kNewestOnly),
      new_scene_(std::move(scene)),
      budget_(options.budget),
      thread_([this] { run(); }) {}

Broadcast::~Broadcast() {
    stop();
}

void Broadcast::set_scene(Scene scene) {
    const std::lock_guard lock(mutex_);
    new_scene_ = std::move(scene);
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
        const HeadlessContext context;
        {
            const std::lock_guard lock(mutex_);
            status_.renderer = gl::renderer_name();
        }
        loop();
    } catch (const std::exception& error) {
        const std::lock_guard lock(mutex_);
        status_.failure = error.what();
    }
    const std::lock_guard lock(mutex_);
    status_.running = false;
}

void Broadcast::loop() {
    std::unique_ptr<Stage> stage;
    Governor governor(options_.budget);
    HeadGlide glide;
    const Clock::time_point start = Clock::now();
    Clock::time_point due = start;
    while (sleep_until(due)) {
        const double time = options_.start_time + Seconds(due - start).count();
        Inputs inputs = take_inputs();
        inputs.face = glide.update(std::move(inputs.face), time);
        if (inputs.budget != governor.budget()) {
            governor = Governor(inputs.budget);
        }
        try {
            draw(stage, governor, inputs, time);
        } catch (const std::exception& error) {
            stage.reset();
            const std::lock_guard lock(mutex_);
            status_.failure = error.what();
        }
        // After a late frame it carries on from now, instead of racing to catch up.
        const auto period = std::chrono::duration_cast<Clock::duration>(Milliseconds(inputs.budget.milliseconds()));
        due = std::max(due + period, Clock::now());
    }
}

/// False if it is time to stop.
bool Broadcast::sleep_until(Clock::time_point time) {
    std::unique_lock lock(mutex_);
    return !stop_requested_.wait_until(lock, time, [&] { return stopping_ || status_.frames == options_.frames; });
}

Broadcast::Inputs Broadcast::take_inputs() {
    const std::lock_guard lock(mutex_);
    Inputs inputs{.new_scene = std::exchange(new_scene_, std::nullopt), .budget = budget_};
    if (inputs.new_scene) {
        inputs.new_scene->picture.live = true;
    }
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

void Broadcast::draw(std::unique_ptr<Stage>& stage, Governor& governor, const Inputs& inputs, double time) {
    if (inputs.new_scene && stage && stage->can_show(*inputs.new_scene)) {
        stage->show(*inputs.new_scene);
    } else if (inputs.new_scene) {
        stage = std::make_unique<Stage>(*inputs.new_scene);
    }
    if (!stage) {
        return;
    }
    const Clock::time_point begun = Clock::now();
    stage->draw(inputs.face, time, governor.quality(), still_);
    // Waiting here gives the least delay, and a cost that includes the GPU's. Some drivers spin on a fence, so poll.
    while (!stage->ready()) {
        std::this_thread::sleep_for(std::chrono::microseconds(500));
    }
    OutputFrame frame = stage->take();
    frame.captured = inputs.captured;
    frame.source_time = inputs.captured ? std::optional(inputs.face.time) : std::nullopt;
    sinks_.put(frame);
    const double milliseconds = Milliseconds(Clock::now() - begun).count();
    governor.observe(milliseconds);
    count_frame(*stage, governor, milliseconds);
}

void Broadcast::count_frame(const Stage& stage, const Governor& governor, double milliseconds) {
    std::vector<PassTime> passes = stage.pass_times();
    const Clock::time_point now = Clock::now();
    const std::lock_guard lock(mutex_);
    // The first frame compiles shaders, so the means start after it.
    const double blend = status_.frames <= 1 ? 1 : 0.15;
    if (status_.frames > 0) {
        seconds_per_frame_ = std::lerp(seconds_per_frame_, Seconds(now - last_frame_).count(), blend);
        status_.frames_per_second = 1 / seconds_per_frame_;
    }
    last_frame_ = now;
    status_.frame_milliseconds = std::lerp(status_.frame_milliseconds, milliseconds, blend);
    for (PassTime& pass : passes) {
        if (const auto old = std::ranges::find(status_.passes, pass.name, &PassTime::name);
            old != status_.passes.end()) {
            pass.milliseconds = std::lerp(old->milliseconds, pass.milliseconds, blend);
        }
    }
    status_.passes = std::move(passes);
    status_.pose = stage.drawn_pose();
    status_.level = governor.level();
    status_.out_of_reach = governor.out_of_reach();
    status_.failure.clear();
    ++status_.frames;
}

}  // namespace floof
