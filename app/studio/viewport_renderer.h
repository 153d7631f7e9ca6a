#pragma once

#include <functional>
#include <future>
#include <memory>
#include <optional>

#include "core/worker.h"
#include "gl/texture_mailbox.h"
#include "output/image_pool.h"
#include "runtime/broadcast.h"
#include "runtime/prop_wearer.h"
#include "studio/viewport_pacer.h"

namespace floof {

/// All that the editor's picture shows.
struct ViewportFrame {
    Scene scene;               ///< With the editor's camera, and the size of the room for the picture.
    std::vector<bool> hidden;  ///< By surface.
    // The broadcast's performance. Without it the avatar stands at rest.
    std::shared_ptr<const Pose> pose;
    std::shared_ptr<const Acting> acting;
    std::optional<double> time;
    std::shared_ptr<const Avatar> performer;  ///< The version of the avatar that `acting` is for.
    std::set<std::string> prop_names;         ///< Those to wear.
    std::vector<WornProp> props;              ///< Where they were drawn. Only a finished picture's frame has them.
    bool is_idle = false;                     ///< No face is tracked, so only the idle motion and the cues move it.
};

/// The scene as the broadcast performs it just now, or at rest if it is held still.
ViewportFrame viewport_frame(Scene scene, const StageState& broadcast, bool hold_still);

struct ViewportPicture {
    /// Premultiplied. It may be smaller than the frame's size. Null if it is in ViewportRenderer::textures() instead.
    std::shared_ptr<const Image> image;
    ViewportFrame frame;
};

/// Draws the editor's picture with a thread, a context and a Renderer of its own, which the broadcast never waits for.
class ViewportRenderer {
public:
    /// `wake` is called from that thread when a picture is ready that should not wait for the broadcast's next.
    ViewportRenderer(bool software, std::function<void()> wake);
    ~ViewportRenderer();

    /// Starts a picture if the last one is out of date and the pacer allows it. Nothing is drawn without this call.
    void request(const ViewportFrame& frame, double broadcast_load);

    /// The picture that has been finished, once. Throws Error if it could not be drawn.
    std::optional<ViewportPicture> take();

    /// Pictures come through it while contexts share their textures with the window.
    TextureMailbox& textures() { return textures_; }

private:
    struct GlState;
    struct Drawn {
        std::shared_ptr<const Image> image;
        glm::ivec2 size;
        Clock::time_point begun;
        Clock::time_point ended;
        std::vector<WornProp> props;
    };

    Drawn draw(ViewportFrame frame, glm::ivec2 size, bool settled);

    const bool software_;
    const std::function<void()> wake_;
    ViewportPacer pacer_;
    std::optional<ViewportFrame> asked_;
    std::optional<Clock::time_point> settle_at_;  ///< When a new avatar will have been left alone for long enough.
    bool failed_ = false;
    TextureMailbox textures_;
    ImagePool images_;
    std::future<Drawn> coming_;
    std::unique_ptr<GlState> gl_;  ///< The worker's own.
    Worker worker_;
};

}  // namespace floof
