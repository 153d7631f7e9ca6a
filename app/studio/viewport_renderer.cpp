#include "studio/viewport_renderer.h"

#include <utility>

#include "animation/animator.h"
#include "animation/fur_change.h"
#include "avatar/reshaping.h"
#include "document/changes.h"
#include "document/fitted_groom.h"
#include "gl/fence.h"
#include "output/pixels.h"
#include "platform/headless_context.h"
#include "render/readback.h"
#include "runtime/scene_painter.h"

namespace floof {
namespace {

/// Whether it moves so slowly that fewer, sharper pictures show it better. The idle motion's blinks and twitches are
/// over between two of them.
bool is_nearly_still(const ViewportFrame& old, const ViewportFrame& frame) {
    if (!old.pose || !frame.pose || !old.time || !frame.time || old.pose->nodes.size() != frame.pose->nodes.size() ||
        old.pose->morph_weights.size() != frame.pose->morph_weights.size() || !frame.acting->touches.empty()) {
        return false;
    }
    constexpr float kSlowTurn = 0.12F;  // Radians a second, for the average bone that moves.
    constexpr float kSlowShape = 0.5F;  // Of a morph's weight, a second.
    const auto seconds = static_cast<float>(*frame.time - *old.time);
    float turned = 0;
    float turning = 0;
    for (std::size_t node = 0; node < frame.pose->nodes.size(); ++node) {
        const glm::quat change = frame.pose->nodes[node].rotation * glm::inverse(old.pose->nodes[node].rotation);
        const float angle = 2 * glm::length(glm::vec3(change.x, change.y, change.z));
        turned += angle;
        turning += angle > 1e-4F ? 1 : 0;
    }
    const auto is_slow = [&](float before, float now) { return std::abs(now - before) <= kSlowShape * seconds; };
    return turned <= kSlowTurn * seconds * turning &&
           (frame.is_idle || std::ranges::equal(old.pose->morph_weights, frame.pose->morph_weights, is_slow));
}

ViewportChange change_between(const std::optional<ViewportFrame>& old, const ViewportFrame& frame) {
    if (!old || old->hidden != frame.hidden || old->prop_names != frame.prop_names ||
        !describe_change(old->scene.document, frame.scene.document).empty()) {
        return ViewportChange::kEdit;
    }
    return old->scene.view != frame.scene.view ? ViewportChange::kCamera
           : old->pose == frame.pose           ? ViewportChange::kNone
           : is_nearly_still(*old, frame)      ? ViewportChange::kSlightMotion
                                               : ViewportChange::kMotion;
}

}  // namespace

/// Keeps a Renderer in step with the frames of one avatar.
class ViewportStage {
public:
    explicit ViewportStage(const Document& document)
        : avatar_(document.avatar),
          seed_(document.seed),
          grooms_(fitted_grooms(document)),
          renderer_(document.avatar, document.rest, document.materials, document.seed, grooms_in(grooms_)) {}

    bool can_show(const Document& document) const {
        return is_same_character(*avatar_, *document.avatar) && document.seed == seed_;
    }

    /// Unless `settled`, the hairs of a reshaped avatar stay where they are rooted, which is quick.
    void draw(const ViewportFrame& frame, glm::ivec2 size, bool settled) {
        const Document& document = frame.scene.document;
        if (std::exchange(avatar_, document.avatar) != avatar_) {
            renderer_.set_avatar(avatar_, document.rest);
        }
        patches_.update(frame.scene, renderer_);
        if (settled) {
            renderer_.respace_fur();
        }
        const std::vector<Material>& coats = coats_for(frame);
        for (std::size_t surface = 0; surface < document.materials.size(); ++surface) {
            SurfaceLook look{.hidden = frame.hidden[surface]};
            if (frame.acting) {
                look = retargeted(frame.acting->looks[surface], frame.performer->surfaces[surface],
                                  avatar_->surfaces[surface]);
            }
            const Material& coat = coats[surface];
            grooms_[surface].update(document, surface);
            if (const auto& groom = grooms_[surface].groom(); !renderer_.wears(surface, coat, groom)) {
                renderer_.set_material(surface, coat);
                renderer_.set_groom(surface, groom);
            }
            renderer_.set_look(surface, look);
        }
        FrameSettings settings = frame_settings(frame.scene);
        settings.width = size.x;
        settings.height = size.y;
        settings.time = frame.time;
        if (frame.acting) {
            std::ranges::copy(frame.acting->touches, std::back_inserter(settings.touches));
        }
        const Pose& pose = frame.pose ? *frame.pose : document.rest;
        props_ = wearer_.place(document, pose, frame.prop_names);
        settings.props.assign(props_.begin(), props_.end());
        renderer_.draw(pose, settings);
    }

    // One of these follows each draw(). Both wait for the GPU, so that the pacer learns what the picture cost.

    void read_back(Image& image) {
        readback_.start(renderer_.picture());
        gl::poll_until([&] { return readback_.ready(); });
        readback_.take(image);
    }

    void hand_over(TextureMailbox& textures) {
        textures.put(renderer_.picture());
        drawn_.set();
        gl::poll_until([&] { return drawn_.has_passed(); });
    }

    /// Of the last picture.
    const std::vector<WornProp>& props() const { return props_; }

private:
    /// The materials as the frame's expressions change them. They are worked out again only when they may differ.
    const std::vector<Material>& coats_for(const ViewportFrame& frame) {
        const Document& document = frame.scene.document;
        if (!frame.acting || frame.acting->expressions.empty() || !document.character) {
            return document.materials;
        }
        const float height = renderer_.avatar_height();
        if (changed_.expressions != frame.acting->expressions || changed_.character != document.character ||
            changed_.height != height || !std::ranges::equal(changed_.own, document.materials, same_coat)) {
            changed_ = {frame.acting->expressions, document.character, height, document.materials};
            for (const Material& own : document.materials) {
                changed_.coats.push_back(changed_fur(own, *document.character, changed_.expressions,
                                                     {height, document.avatar->drawing != nullptr})
                                             .material);
            }
        }
        return changed_.coats;
    }

    struct ChangedCoats {
        NamedWeights expressions;
        std::shared_ptr<const Character> character;
        float height = 0;
        std::vector<Material> own;
        std::vector<Material> coats;
    };

    ChangedCoats changed_;
    std::shared_ptr<const Avatar> avatar_;
    std::uint32_t seed_;
    std::vector<FittedGroom> grooms_;
    Renderer renderer_;
    PatchUploader patches_;
    PropWearer wearer_;
    std::vector<WornProp> props_;
    Readback readback_;
    gl::Fence drawn_;
};

ViewportFrame viewport_frame(Scene scene, const StageState& broadcast, bool hold_still) {
    ViewportFrame frame{.scene = std::move(scene)};
    frame.hidden.resize(frame.scene.document.materials.size());
    const Avatar& avatar = *frame.scene.document.avatar;
    if (!broadcast.avatar || !broadcast.acting || !is_same_character(*broadcast.avatar, avatar)) {
        return frame;
    }
    for (std::size_t surface = 0; surface < frame.hidden.size(); ++surface) {
        frame.hidden[surface] = broadcast.acting->looks.at(surface).hidden;
    }
    if (!hold_still) {
        // While a slider moves, the broadcast is a step behind.
        frame.pose = broadcast.avatar.get() == &avatar || !broadcast.pose
                         ? broadcast.pose
                         : std::make_shared<const Pose>(
                               retargeted(*broadcast.pose, broadcast.avatar->skeleton, avatar.skeleton));
        frame.performer = broadcast.painted ? broadcast.painted : broadcast.avatar;
        frame.acting = broadcast.acting;
        frame.prop_names = broadcast.acting->props;
        frame.time = broadcast.time;
        frame.is_idle = !broadcast.face_found;
    }
    return frame;
}

struct ViewportRenderer::GlState {
    std::unique_ptr<HeadlessContext> context = HeadlessContext::in_background();
    ScenePainter painter;
    std::unique_ptr<ViewportStage> stage;
};

ViewportRenderer::ViewportRenderer(bool software, std::function<void()> wake)
    : software_(software), wake_(std::move(wake)) {}

ViewportRenderer::~ViewportRenderer() {
    worker_.post([this] { gl_.reset(); });
}

void ViewportRenderer::request(const ViewportFrame& frame, double broadcast_load) {
    constexpr std::chrono::milliseconds kRest{400};
    ViewportChange change = change_between(asked_, frame);
    if (coming_.valid() || (failed_ && change < ViewportChange::kEdit)) {
        return;
    }
    if (asked_ && asked_->scene.document.avatar != frame.scene.document.avatar) {
        settle_at_ = Clock::now() + kRest;
    }
    const bool settles = settle_at_ && Clock::now() >= *settle_at_;
    change = settles ? ViewportChange::kEdit : change;
    const View& view = frame.scene.view;
    if (const auto size = pacer_.next(change, {view.width, view.height}, broadcast_load, Clock::now())) {
        asked_ = frame;
        if (settles) {
            settle_at_.reset();
        }
        coming_ =
            worker_.post([this, frame, size = *size, settled = !settle_at_] { return draw(frame, size, settled); });
        if (!software_ || change > ViewportChange::kMotion) {  // On a CPU, redrawing the window is a cost too.
            worker_.post(wake_);
        }
    }
}

std::optional<ViewportPicture> ViewportRenderer::take() {
    if (!is_ready(coming_)) {
        return std::nullopt;
    }
    failed_ = true;
    Drawn drawn = coming_.get();
    failed_ = false;
    pacer_.note_picture(drawn.size, drawn.begun, drawn.ended);
    ViewportPicture picture{std::move(drawn.image), *asked_};
    picture.frame.props = std::move(drawn.props);
    return picture;
}

ViewportRenderer::Drawn ViewportRenderer::draw(ViewportFrame frame, glm::ivec2 size, bool settled) {
    // Whatever throws may be half changed, or have lost its context, so the state is put back only once it has drawn.
    std::unique_ptr<GlState> gl = std::move(gl_);
    if (!gl) {
        gl = std::make_unique<GlState>();
    }
    frame.scene = gl->painter.painted(std::move(frame.scene));
    if (!gl->stage || !gl->stage->can_show(frame.scene.document)) {
        gl->stage.reset();
        gl->stage = std::make_unique<ViewportStage>(frame.scene.document);
    }
    const Clock::time_point begun = Clock::now();
    gl->stage->draw(frame, size, settled);
    std::shared_ptr<Image> image = shares_with_window() ? nullptr : images_.take();
    if (image) {
        gl->stage->read_back(*image);
        premultiply(*image);
    } else {
        gl->stage->hand_over(textures_);
    }
    gl_ = std::move(gl);
    return {std::move(image), size, begun, Clock::now(), gl_->stage->props()};
}

}  // namespace floof
