#pragma once

#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "core/clock.h"
#include "output/sink_set.h"
#include "render/renderer.h"
#include "runtime/governor.h"
#include "runtime/inbox.h"
#include "tracking/tracker.h"

namespace floof {

class LiveStage;

struct BroadcastOptions {
    FrameBudget budget;
    std::optional<std::int64_t> frames;  ///< It stops after this many.
    double start_time = 0;
};

struct BroadcastStatus {
    std::int64_t frames = 0;
    bool running = true;
    std::string renderer;
    StageState stage;

    // Running means.
    double frames_per_second = 0;
    double frame_milliseconds = 0;

    std::vector<PassTime> passes;
    int level = 0;  ///< Index into quality_ladder().
    bool out_of_reach = false;

    FaceFrame face;  ///< The one being shown.
    bool source_ended = false;
    std::string source_failure;

    std::vector<SinkStatus> sinks;
};

/// The live frame loop, on its own thread. It keeps to the clock, sleeps between frames, and waits for no
/// tracker, sink or build; without a face the avatar idles. Every method but finish() is safe from any thread.
class Broadcast {
public:
    Broadcast(Scene scene, std::vector<std::unique_ptr<FrameSink>> sinks, const BroadcastOptions& options);
    ~Broadcast();

    /// Takes scenes and cues.
    Inbox& inbox() { return inbox_; }

    /// It takes effect at the next frame.
    void set_budget(const FrameBudget& budget);

    /// The tracker should deliver kNewestOnly. The old one is let go before this returns.
    void set_tracker(std::shared_ptr<Tracker> tracker);

    BroadcastStatus status() const;

    /// For adding and stopping sinks while it runs.
    SinkSet& sinks() { return sinks_; }

    /// Stops, and waits for the sinks. Throws Error if one of them failed.
    void finish();

private:
    struct Inputs {
        FrameBudget budget;
        FaceFrame face;
        std::optional<Clock::time_point> captured;
    };

    void run();
    void loop();
    Inputs take_inputs();
    void count_frame(const LiveStage& stage, const Governor& governor, double milliseconds);
    void count_passes(const LiveStage& stage);
    bool sleep_until(Clock::time_point time);
    void stop();

    const BroadcastOptions options_;
    SinkSet sinks_;
    Inbox inbox_;

    // The thread's own.
    Clock::time_point last_frame_;
    double seconds_per_frame_ = 0;

    mutable std::mutex mutex_;  ///< Guards what follows.
    std::condition_variable stop_requested_;
    bool stopping_ = false;
    FrameBudget budget_;
    std::shared_ptr<Tracker> tracker_;
    Clock::time_point last_face_;
    BroadcastStatus status_;

    std::thread thread_;
};

}  // namespace floof
