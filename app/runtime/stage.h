#pragma once

#include <optional>
#include <vector>

#include "animation/fur_change.h"
#include "core/face_frame.h"
#include "document/fitted_groom.h"
#include "output/frame_sink.h"
#include "output/image_pool.h"
#include "render/readback.h"
#include "render/renderer.h"
#include "runtime/camera_glide.h"
#include "runtime/following_animator.h"
#include "runtime/inbox.h"
#include "runtime/passing_framing.h"
#include "runtime/prop_wearer.h"
#include "runtime/scene_painter.h"

namespace floof {

/// Turns faces into pictures of one avatar: pose, draw, read back. Its context must be current for every call.
class Stage {
public:
    /// It lays on any paint itself. Later scenes that have paint must have been through a ScenePainter.
    explicit Stage(const Scene& scene);
    ~Stage();
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    /// Whether show() can take this scene. It takes a new version of its avatar, such as the maker's,
    /// but another character needs another Stage.
    bool can_show(const Scene& scene) const;
    void show(const Scene& scene);
    Director& director() { return animator().director(); }

    /// Whether the last picture had the scene's avatar and all its fur. It had not if some is still being made, or has
    /// failed.
    bool wears_scene() const;

    /// Draws the scene unseen, so that all that it needs is built and compiled. From then on no frame waits for
    /// fur that has changed: the old fur shows until the new is ready, and the expressions' fur is made ahead.
    void go_live();

    /// Each queues a picture without waiting for it. Fewer than Readback::kCapacity must be pending.
    void draw(const FaceFrame& face, double time, const Quality& quality = {});
    void draw_at_rest();

    /// Whether the pictures from now on are copied from the GPU. They are at first.
    void read_back(bool wanted) { reads_back_ = wanted; }

    int pending() const;
    bool ready() const;

    /// As Renderer::picture().
    unsigned picture() const { return renderer_.picture(); }

    /// Waits for the oldest pending picture. Its image is null if it was not read back.
    OutputFrame take();

    /// Of the last picture that was queued. The frame loop counts the frames.
    const StageState& state() const { return state_; }
    std::optional<double> gpu_milliseconds() const;

    /// As FrameSettings::separates_passes, for the pictures from now on.
    void time_passes(bool wanted) { times_passes_ = wanted; }
    std::vector<PassTime> pass_times() const { return renderer_.pass_times(); }

    /// Why a live frame's new fur could not be made, once. That surface keeps its old fur, and all else changes.
    std::optional<std::string> take_failure() { return renderer_.take_failure(); }

    /// Whether the fur of every expression is ready to show at once.
    bool expressions_ready() const { return expressions_prepared_ && !renderer_.preparing(); }

private:
    struct Pending;

    Animator& animator() { return following_.animator(); }
    const Animator& animator() const { return following_.animator(); }
    void note_avatar();
    void respace_when_rested(double time);
    Pose animate(const FaceFrame& face, double time);
    ChangedFur fur_under(const NamedWeights& expressions, std::size_t surface) const;
    void apply_expressions_to_fur();
    void prepare_expressions(double time);
    void recall_framing(double time);
    void queue(const Pose& pose, std::optional<double> time, const Quality& quality);

    Scene scene_;
    FollowingAnimator following_;
    std::vector<FittedGroom> grooms_;  ///< What the renderer has.
    Renderer renderer_;
    PatchUploader patches_;
    PropWearer props_;
    bool live_ = false;
    bool times_passes_ = false;
    double area_ = 0;  ///< Of the whole skin, when it went live.

    bool avatar_changed_ = false;       ///< Since the last frame.
    std::optional<double> respace_at_;  ///< When the avatar will have been left alone for long enough.

    std::vector<ChangedFur> fur_;                  ///< What the renderer has: the document's, as expressions change it.
    std::optional<NamedWeights> fur_expressions_;  ///< Those that it was worked out for; none after a new scene.
    float fur_height_ = 0;                         ///< The avatar's height then.
    bool expressions_prepared_ = false;
    bool fur_changed_ = false;  ///< Since the last frame.
    double rested_at_ = 0;      ///< When the fur will have been left alone for long enough to prepare them.

    Camera camera_;  ///< That of the last scene whose avatar was drawn.
    std::optional<CameraGlide> glide_;
    PassingFraming passing_framing_;
    Readback readback_;
    bool reads_back_ = true;
    ImagePool images_;
    std::vector<Pending> pending_;  ///< The oldest first.
    StageState state_;
};

}  // namespace floof
