#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "output/sink_set.h"
#include "render/renderer.h"
#include "runtime/governor.h"
#include "runtime/scene.h"
#include "tracking/tracker.h"

namespace floof {

class Stage;

struct BroadcastOptions {
    FrameBudget budget;
    std::optional<std::int64_t> frames;  ///< It stops after this many.
    double start_time = 0;
};

struct BroadcastStatus {
    std::int64_t frames = 0;
    bool running = true;
    std::string renderer;
    std::string failure;  ///< Why the scene cannot be drawn. A new scene is tried afresh.

    // Running means.
    double frames_per_second = 0;
    double frame_milliseconds = 0;

    std::vector<PassTime> passes;
    int level = 0;  ///< Index into quality_ladder().
    bool out_of_reach = false;

    FaceFrame face;                    ///< The one being shown.
    std::shared_ptr<const Pose> pose;  ///< The one being shown, for brushes; null before the first frame.
    bool source_ended = false;
    std::string source_failure;

    std::vector<SinkStatus> sinks;
};

/// The live frame loop, on its own thread and context. It keeps to the clock, sleeps between frames, and waits for
/// neither tracker nor sink; without a face the avatar idles. Every method but finish() is safe from any thread.
class Broadcast {
public:
    Broadcast(Scene scene, std::vector<std::unique_ptr<FrameSink>> sinks, const BroadcastOptions& options);
    ~Broadcast();

    /// Each takes effect at the next frame.
    void set_scene(Scene scene);
    void set_budget(const FrameBudget& budget);
    void hold_still(bool still) { still_ = still; }

    /// The tracker should deliver kNewestOnly. The old one is let go before this returns.
    void set_tracker(std::shared_ptr<Tracker> tracker);

    BroadcastStatus status() const;

    /// For adding and stopping sinks while it runs.
    SinkSet& sinks() { return sinks_; }

    /// Stops, and waits for the sinks. Throws Error if one of them failed.
    void finish();

private:
    using Clock = std::chrono::steady_clock;

    struct Inputs {
        std::optional<Scene> new_scene;
        FrameBudget budget;
        FaceFrame face;
        std::optional<Clock::time_point> captured;
    };

    void run();
    void loop();
    Inputs take_inputs();
    void draw(std::unique_ptr<Stage>& stage, Governor& governor, const Inputs& inputs, double time);
    void count_frame(const Stage& stage, const Governor& governor, double milliseconds);
    bool sleep_until(Clock::time_point time);
    void stop();

    const BroadcastOptions options_;
    SinkSet sinks_;
    std::atomic<bool> still_ = false;

    // The thread's own.
    Clock::time_point last_frame_;
    double seconds_per_frame_ = 0;

    mutable std::mutex mutex_;  ///< Guards what follows.
    std::condition_variable stop_requested_;
    bool stopping_ = false;
    std::optional<Scene> new_scene_;
    FrameBudget budget_;
    std::shared_ptr<Tracker> tracker_;
    Clock::time_point last_face_;
    BroadcastStatus status_;

    std::thread thread_;
};

}  // namespace floof
