#include "runtime/live_stage.h"

#include <utility>

#include "core/error.h"
#include "gl/api.h"
#include "gl/fence.h"
#include "platform/headless_context.h"
#include "runtime/governor.h"

namespace floof {

/// Its context is current on no thread, unless it is on air.
struct LiveStage::StageInContext {
    explicit StageInContext(const Scene& scene) {
        stage.emplace(scene).go_live();
        context.release();
    }

    ~StageInContext() {
        try {
            context.make_current();
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
            // The context is lost, and its objects with it. The Stage's memory is still to be freed.
        }
        stage.reset();
    }

    HeadlessContext context;
    std::optional<Stage> stage;
};

LiveStage::LiveStage() = default;

LiveStage::~LiveStage() = default;

void LiveStage::receive(Inbox::Messages messages) {
    if (messages.scene) {
        painter_.give(std::move(*messages.scene));
        failure_.clear();
        take_painted();
    }
    held_ = std::move(messages.held);
    if (on_air_ || is_preparing()) {
        cues_.insert(cues_.end(), messages.cues.begin(), messages.cues.end());
    }
}

std::optional<OutputFrame> LiveStage::draw(const FaceFrame& face, double time, const Quality& quality) {
    take_painted();
    finish_building(time);
    const bool fits = newest_ && on_air_ && on_air_->stage->can_show(*newest_);
    if (newest_ && !fits && !building_.valid()) {
        being_built_ = std::exchange(newest_, std::nullopt);
        building_ = builder_.post([scene = *being_built_] { return std::make_unique<StageInContext>(scene); });
    }
    if (!on_air_) {
        return std::nullopt;
    }
    try {
        if (fits) {
            being_built_.reset();
            on_trial_ = std::exchange(newest_, std::nullopt);
            on_air_->stage->show(*on_trial_);
        }
        return draw_on_air(face, time, quality);
    } catch (const std::exception& error) {
        failure_ = error.what();
    }
    try {
        on_trial_.reset();
        on_air_->stage->show(*last_good_);
        return draw_on_air(face, time, quality);
    } catch (const std::exception&) {
        // The fault is the Stage's own, such as a lost context. Outputs hold their last picture while it is replaced.
        retire(std::move(on_air_));
        if (!std::exchange(replacing_failed_stage_, true) && !is_preparing()) {
            newest_ = last_good_;
        }
        return std::nullopt;
    }
}

StageState LiveStage::state() const {
    StageState state = on_air_ ? on_air_->stage->state() : StageState();
    state.preparing = state.preparing || is_preparing();
    state.failure = failure_;
    return state;
}

unsigned LiveStage::picture() const {
    return on_air_->stage->picture();
}

std::vector<PassTime> LiveStage::pass_times() const {
    return on_air_ ? on_air_->stage->pass_times() : std::vector<PassTime>();
}

void LiveStage::take_painted() {
    try {
        if (std::optional<Scene> scene = painter_.take()) {
            newest_ = std::move(scene);
        }
    } catch (const std::exception& error) {
        failure_ = error.what();
    }
}

void LiveStage::finish_building(double time) {
    if (!is_ready(building_)) {
        return;
    }
    std::optional<Scene> built = std::exchange(being_built_, std::nullopt);
    std::unique_ptr<StageInContext> stage;
    try {
        stage = building_.get();
        if (built && (!newest_ || stage->stage->can_show(*newest_))) {
            stage->context.make_current();
            on_air_.swap(stage);
            last_good_ = std::move(built);
            on_trial_.reset();
            const Director earlier = stage ? stage->stage->director() : Director();
            for (const Cue& cue : std::exchange(cues_to_replay_, {})) {
                on_air_->stage->director().follow(earlier, cue, time);
            }
            renderer_name_ = gl::renderer_name();
        }
    } catch (const std::exception& error) {
        if (!newest_ && built) {
            failure_ = error.what();
        }
    }
    retire(std::move(stage));
}

/// Freeing an avatar's buffers and waiting for its jobs takes too long for a frame.
void LiveStage::retire(std::unique_ptr<StageInContext> stage) {
    if (stage) {
        stage->context.release();
        builder_.post([stage = std::move(stage)]() mutable { stage.reset(); });
    }
}

OutputFrame LiveStage::draw_on_air(const FaceFrame& face, double time, const Quality& quality) {
    Stage& stage = *on_air_->stage;
    if (is_preparing()) {
        std::ranges::copy_if(cues_, std::back_inserter(cues_to_replay_),
                             [](const Cue& cue) { return !is_action(cue.kind); });
    } else {
        cues_to_replay_.clear();
    }
    stage.director().hold(held_);
    for (const Cue& cue : std::exchange(cues_, {})) {
        stage.director().cue(cue);
    }
    stage.read_back(reads_back_);
    stage.time_passes(times_passes_);
    stage.draw(face, time, quality);
    const Clock::time_point queued = Clock::now();
    // Waiting here gives the least delay, and a cost that includes the GPU's.
    gl::poll_until([&] { return stage.ready(); });
    queued_milliseconds_ = wait_for_others(to_milliseconds(Clock::now() - queued), stage.gpu_milliseconds());
    OutputFrame frame = stage.take();
    if (std::optional<std::string> failure = stage.take_failure()) {
        failure_ = std::move(*failure);
    }
    if (on_trial_ && stage.wears_scene()) {
        last_good_ = std::exchange(on_trial_, std::nullopt);
    }
    replacing_failed_stage_ = false;
    return frame;
}

}  // namespace floof
