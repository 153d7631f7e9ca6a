#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "animation/director.h"
#include "runtime/scene.h"

namespace floof {

/// What a Stage is showing.
struct StageState {
    std::int64_t frames = 0;
    bool face_found = false;
    std::set<std::string> expressions_on;
    std::set<std::string> hidden_parts;
    /// Where a recalled framing has put the camera, from its arrival until the scene's camera changes.
    std::optional<Camera> recalled_camera;
    std::string framing;
};

/// Carries cues to the Stage that shows a scene, and its state back. Every method is safe from any thread.
class CueBoard {
public:
    struct Mail {
        std::vector<Cue> cues;
        std::optional<Scene> scene;
    };

    void post(const Cue& cue);

    /// For a frame loop that has no editor to send it changed scenes. The avatar must be the same.
    void post(Scene scene);

    /// Waits until state() shows all that has been posted, or the time is up.
    void wait_until_shown(std::chrono::milliseconds longest);

    StageState state() const;

    /// The Stage calls both for each frame.
    Mail take();
    void publish(StageState state);

private:
    mutable std::mutex mutex_;
    std::condition_variable published_;
    Mail mail_;
    bool taken_but_not_shown_ = false;
    StageState state_;
};

}  // namespace floof
