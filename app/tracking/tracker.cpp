#include "tracking/tracker.h"

#include <algorithm>

namespace floof {

using Clock = std::chrono::steady_clock;

Tracker::Tracker(std::unique_ptr<FaceSource> source, const TrackerOptions& options)
    : source_(std::move(source)),
      conditioner_(options.calibration),
      info_(source_->info()),
      options_(options),
      frames_(options.delivery),
      settings_(options.settings),
      calibration_(conditioner_.calibration()),
      thread_([this] { run(); }) {}

Tracker::~Tracker() {
    stop();
    thread_.join();
}

std::optional<TrackedFrame> Tracker::take() {
    std::optional<TrackedFrame> frame = frames_.take();
    if (!frame) {
        rethrow_failure();
    }
    return frame;
}

std::optional<TrackedFrame> Tracker::try_take() {
    return finished() ? std::nullopt : frames_.try_take();
}

bool Tracker::finished() const {
    if (!frames_.finished()) {
        return false;
    }
    rethrow_failure();
    return true;
}

void Tracker::stop() {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    stop_requested_.notify_all();
    frames_.close();
}

void Tracker::calibrate() {
    const std::lock_guard lock(mutex_);
    if (!info_.calibrated && !options_.raw) {
        calibration_wanted_ = true;
        status_.calibration_progress = 0;
    }
}

Calibration Tracker::calibration() const {
    const std::lock_guard lock(mutex_);
    return calibration_;
}

ConditionerSettings Tracker::settings() const {
    const std::lock_guard lock(mutex_);
    return settings_;
}

void Tracker::set_settings(const ConditionerSettings& settings) {
    const std::lock_guard lock(mutex_);
    settings_ = settings;
}

TrackerStatus Tracker::status() const {
    const std::lock_guard lock(mutex_);
    return status_;
}

void Tracker::set_preview_enabled(bool enabled) {
    const std::lock_guard lock(mutex_);
    preview_enabled_ = enabled;
    if (!enabled) {
        preview_.reset();
    }
}

std::optional<Preview> Tracker::take_preview() {
    const std::lock_guard lock(mutex_);
    return std::exchange(preview_, std::nullopt);
}

void Tracker::run() {
    try {
        track();
    } catch (...) {
        const std::lock_guard lock(mutex_);
        failure_ = std::current_exception();
        status_.face_found = false;
    }
    source_.reset();  // Frees the camera for the next to want it.
    frames_.close();
}

void Tracker::track() {
    const bool paced = options_.delivery == Delivery::kNewestOnly && !info_.live;
    Clock::time_point start = Clock::now();
    for (;;) {
        Clock::time_point captured = Clock::now();
        std::optional<FaceFrame> face = read_frame();
        if (!face) {
            return;
        }
        if (paced) {
            // A gap in a recording is cut short; and after a stall, play on from here instead of racing to catch up.
            constexpr std::chrono::seconds kLongestWait{2};
            constexpr std::chrono::milliseconds kLongestCatchUp{250};
            const auto offset =
                std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(std::min(face->time, 1e9)));
            captured = std::clamp(start + offset, captured - kLongestCatchUp, captured + kLongestWait);
            start = captured - offset;
            if (!wait_until(captured)) {
                return;
            }
        }
        if (!frames_.put({condition(std::move(*face)), source_->capture_time().value_or(captured)})) {
            return;
        }
    }
}

std::optional<FaceFrame> Tracker::read_frame() {
    std::optional<FaceFrame> face = source_->next();
    if (!face && options_.loop) {
        source_->rewind();
        loop_start_ = last_time_ + 1 / info_.frame_rate;
        face = source_->next();
    }
    if (face) {
        face->frame = next_frame_++;
        face->time += loop_start_;
        last_time_ = face->time;
    }
    return face;
}

/// False if told to stop meanwhile.
bool Tracker::wait_until(Clock::time_point time) {
    std::unique_lock lock(mutex_);
    return !stop_requested_.wait_until(lock, time, [&] { return stopping_; });
}

FaceFrame Tracker::condition(FaceFrame face) {
    const std::lock_guard lock(mutex_);
    if (preview_enabled_) {
        if (Image image = source_->preview(); !image.empty()) {
            preview_ = {std::move(image), face.landmarks};
        }
    }
    if (std::exchange(calibration_wanted_, false)) {
        conditioner_.start_calibration();
    }
    if (!info_.calibrated && !options_.raw) {
        face = conditioner_.process(std::move(face), settings_.smoothing);
        calibration_ = conditioner_.calibration();
    }
    const double blend = status_.frames++ == 0 ? 1 : 0.1;
    status_.milliseconds_per_frame += blend * (source_->tracking_milliseconds() - status_.milliseconds_per_frame);
    status_.face_found = face.found;
    status_.calibration_progress = conditioner_.calibration_progress();
    return settings_.mirror ? mirrored(std::move(face)) : face;
}

void Tracker::rethrow_failure() const {
    const std::lock_guard lock(mutex_);
    if (failure_) {
        std::rethrow_exception(failure_);
    }
}

}  // namespace floof
