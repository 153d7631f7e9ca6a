#pragma once

#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/worker.h"
#include "runtime/stage.h"

namespace floof {

/// Keeps a Stage on air while its scene changes. Another avatar's Stage is built on a worker, in a context of its own,
/// and takes over between two frames. A scene that cannot be built or drawn leaves the last good one on air.
///
/// Use it from one thread, whose current context it changes.
class LiveStage {
public:
    LiveStage();
    ~LiveStage();

    void receive(Inbox::Messages messages);

    /// Draws a picture and waits for it. Gives nothing while there is no Stage to draw with.
    std::optional<OutputFrame> draw(const FaceFrame& face, double time, const Quality& quality);

    /// As Stage's own, for the pictures from now on.
    void read_back(bool wanted) { reads_back_ = wanted; }
    void time_passes(bool wanted) { times_passes_ = wanted; }

    // These two are for just after a draw() that gave a picture.
    unsigned picture() const;
    /// How much of the wait for it went on other programs' use of the GPU.
    double queued_milliseconds() const { return queued_milliseconds_; }

    StageState state() const;
    std::vector<PassTime> pass_times() const;

    /// The driver's name for itself, once a Stage is on air.
    const std::string& renderer_name() const { return renderer_name_; }

private:
    struct StageInContext;

    bool is_preparing() const { return newest_ || being_built_ || painter_.busy(); }
    void take_painted();
    void finish_building(double time);
    void retire(std::unique_ptr<StageInContext> stage);
    OutputFrame draw_on_air(const FaceFrame& face, double time, const Quality& quality);

    BackgroundPainter painter_;
    std::optional<Scene> newest_;  ///< Until the Stage on air or the builder takes it.
    std::optional<Scene> last_good_;
    std::optional<Scene> on_trial_;    ///< Given to the Stage on air, which has not drawn all of it yet.
    std::vector<Cue> cues_;            ///< Until there is a Stage.
    std::vector<Cue> cues_to_replay_;  ///< Given during a build, so the new Stage gets them too.
    std::vector<HeldCue> held_;
    std::string failure_;
    std::string renderer_name_;
    bool reads_back_ = true;
    bool times_passes_ = false;
    double queued_milliseconds_ = 0;
    bool replacing_failed_stage_ = false;  ///< It is tried once, until a picture has been drawn again.

    std::unique_ptr<StageInContext> on_air_;
    std::optional<Scene> being_built_;  ///< None if a later scene has gone on air since.
    std::future<std::unique_ptr<StageInContext>> building_;
    Worker builder_;
};

}  // namespace floof
