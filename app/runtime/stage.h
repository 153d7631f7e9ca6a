#pragma once

#include <deque>
#include <vector>

#include "animation/animator.h"
#include "core/face_frame.h"
#include "output/frame_sink.h"
#include "render/readback.h"
#include "render/renderer.h"
#include "runtime/camera_glide.h"
#include "runtime/scene.h"

namespace floof {

/// Turns faces into pictures of a scene: pose, draw, read back. It needs a current context for its whole life.
class Stage {
public:
    explicit Stage(const Scene& scene);

    /// Whether show() can take this scene. Another avatar needs another Stage.
    bool can_show(const Scene& scene) const;
    void show(const Scene& scene);

    /// Each queues a picture without waiting for it. Fewer than Readback::kCapacity must be pending.
    void draw(const FaceFrame& face, double time, const Quality& quality = {}, bool hold_still = false);
    void draw_at_rest();

    int pending() const { return readback_.pending(); }
    bool ready() const { return readback_.ready(); }

    /// Waits for the oldest pending picture.
    OutputFrame take();

    std::vector<PassTime> pass_times() const { return renderer_.pass_times(); }

    /// Of the last picture that was queued; null before the first.
    std::shared_ptr<const Pose> drawn_pose() const { return drawn_pose_; }

private:
    void take_cues();
    Pose perform(const FaceFrame& face, double time);
    void dress();
    void recall_framing(double time);
    void report(const FaceFrame& face, double time);
    void queue(const Pose& pose, std::optional<double> time, const Quality& quality);

    Scene scene_;
    Animator animator_;
    Renderer renderer_;
    std::vector<Material> worn_;  ///< What the renderer has: the scene's, as expressions change them.
    std::optional<CameraGlide> glide_;
    Readback readback_;
    std::deque<double> pending_times_;
    std::shared_ptr<const Pose> drawn_pose_;
};

}  // namespace floof
