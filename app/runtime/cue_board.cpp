#include "runtime/cue_board.h"

#include <utility>

namespace floof {

void CueBoard::post(const Cue& cue) {
    constexpr std::size_t kMostWaiting = 1000;  // Nothing takes them while the scene cannot be drawn.
    const std::lock_guard lock(mutex_);
    if (mail_.cues.size() < kMostWaiting) {
        mail_.cues.push_back(cue);
    }
}

void CueBoard::post(Scene scene) {
    scene.cues = nullptr;  // Or the board would own itself.
    const std::lock_guard lock(mutex_);
    mail_.scene = std::move(scene);
}

void CueBoard::wait_until_shown(std::chrono::milliseconds longest) {
    std::unique_lock lock(mutex_);
    published_.wait_for(lock, longest, [&] { return mail_.cues.empty() && !mail_.scene && !taken_but_not_shown_; });
}

StageState CueBoard::state() const {
    const std::lock_guard lock(mutex_);
    return state_;
}

CueBoard::Mail CueBoard::take() {
    const std::lock_guard lock(mutex_);
    taken_but_not_shown_ = !mail_.cues.empty() || mail_.scene;
    return std::exchange(mail_, {});
}

void CueBoard::publish(StageState state) {
    const std::lock_guard lock(mutex_);
    state.frames = state_.frames + 1;
    state_ = std::move(state);
    taken_but_not_shown_ = false;
    published_.notify_all();
}

}  // namespace floof
