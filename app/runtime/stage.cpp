#include "runtime/stage.h"

#include <algorithm>
#include <utility>

#include "avatar/reshaping.h"
#include "avatar/skinning.h"
#include "document/changes.h"
#include "fur/strands/settings.h"
#include "fur/strands/skin.h"
#include "gl/fence.h"
#include "os/heap.h"
#include "platform/headless_context.h"

namespace floof {

struct Stage::Pending {
    double time = 0;
    std::optional<gl::Fence> drawn;  ///< Only for a picture that is not read back.
};

Stage::Stage(const Scene& scene)
    : scene_(ScenePainter().painted(scene)),
      following_(scene_),
      grooms_(fitted_grooms(scene_.document)),
      renderer_(scene_.document.avatar, scene_.document.rest, scene_.document.materials, scene_.document.seed,
                grooms_in(grooms_)) {
    patches_.update(scene_, renderer_);
    note_avatar();
    for (const Material& material : scene.document.materials) {
        fur_.push_back({material});
    }
    os::return_freed_memory();
}

Stage::~Stage() = default;

void Stage::note_avatar() {
    state_.painted = scene_.document.avatar;
    state_.avatar = scene_.paint ? scene_.paint->unpainted : state_.painted;
}

bool Stage::can_show(const Scene& scene) const {
    return is_same_character(*scene_.document.avatar, *scene.document.avatar) &&
           scene.document.seed == scene_.document.seed && scene.cues == scene_.cues;
}

void Stage::show(const Scene& scene) {
    const Document& document = scene.document;
    fur_expressions_.reset();
    fur_changed_ = fur_changed_ || !describe_change(scene_.document, document).empty();
    // Each part is noted as it is taken, so that showing the old scene again undoes a change that threw half-way.
    for (std::size_t surface = 0; surface < fur_.size(); ++surface) {
        if (grooms_[surface].update(document, surface)) {
            renderer_.set_groom(surface, grooms_[surface].groom());
        }
    }
    if (document.avatar != scene_.document.avatar) {
        renderer_.set_avatar(document.avatar, document.rest);
        scene_.document.avatar = document.avatar;
        avatar_changed_ = true;
    }
    patches_.update(scene, renderer_);
    following_.follow(scene);
    if (scene.view.camera != scene_.view.camera) {
        glide_.reset();
    }
    scene_ = scene;
}

bool Stage::wears_scene() const {
    for (std::size_t surface = 0; surface < fur_.size(); ++surface) {
        if (!renderer_.wears(surface, fur_[surface].material, grooms_[surface].groom())) {
            return false;
        }
    }
    return renderer_.avatar() == scene_.document.avatar && !following_.is_catching_up();
}

void Stage::go_live() {
    renderer_.share_context(context_for_jobs());
    // Some drivers compile a program at its first draw, which must not be the first headpat on air.
    FrameSettings petted = frame_settings(scene_);
    petted.warms_up = true;
    petted.quality.resolution = 0.25F;
    petted.touches = {{.centre = petted.camera.target, .radius = 0.01F * renderer_.avatar_height(), .paw = 1}};
    petted.props = {speck_of_a_prop()};
    renderer_.draw(scene_.document.rest, petted);
    queue(scene_.document.rest, std::nullopt, {.resolution = 0.5F, .fur = false});  // What the governor may ask for.
    take();
    const Animator unmoved = animator();
    draw_at_rest();
    take();
    animator() = unmoved;
    const Avatar& avatar = *scene_.document.avatar;
    area_ = StrandSkin{.resting = posed_vertices(avatar, scene_.document.rest), .indices = avatar.mesh.indices}.area();
    following_.go_live();
    props_.go_live();
    live_ = true;
}

void Stage::draw(const FaceFrame& face, double time, const Quality& quality) {
    const Pose pose = animate(face, time);
    recall_framing(time);
    queue(pose, time, quality);
    state_.face_found = face.found;
    state_.expressions_on = animator().director().expressions_on();
    state_.hidden_parts = animator().acting().hidden_parts;
    state_.time = time;
    state_.framing = animator().director().held_framing().value_or(glide_ ? glide_->name : "");
    state_.overruled = animator().director().overruled();
}

std::optional<double> Stage::gpu_milliseconds() const {
    const std::optional<double> drawing = renderer_.gpu_milliseconds();
    const std::optional<double> copying = reads_back_ ? readback_.gpu_milliseconds() : 0.0;
    return drawing && copying ? std::optional(*drawing + *copying) : std::nullopt;
}

void Stage::draw_at_rest() {
    Pose pose = animate({.found = true}, 0);
    if (animator().acting().expressions.empty() && animator().acting().hidden_parts.empty()) {
        pose = following_.held_pose().value_or(scene_.document.rest);
    }
    queue(pose, std::nullopt, {});
}

Pose Stage::animate(const FaceFrame& face, double time) {
    std::vector<SurfaceLook> looks;
    Pose pose = following_.update(face, time, looks);
    apply_expressions_to_fur();
    for (std::size_t surface = 0; surface < fur_.size(); ++surface) {
        looks[surface].fur_length = fur_[surface].length;
        looks[surface].bristle = fur_[surface].bristle;
        renderer_.set_look(surface, looks[surface]);
    }
    state_.acting = std::make_shared<const Acting>(Acting{animator().acting().expressions,
                                                          animator().acting().hidden_parts, std::move(looks),
                                                          animator().acting().touches, animator().acting().props});
    return pose;
}

ChangedFur Stage::fur_under(const NamedWeights& expressions, std::size_t surface) const {
    return changed_fur(scene_.document.materials.at(surface), animator().character(), expressions,
                       {renderer_.avatar_height(), scene_.document.avatar->drawing != nullptr});
}

/// It waits until the fur is left alone, so that a slider or a brush never queues behind this work.
void Stage::prepare_expressions(double time) {
    constexpr double kRestSeconds = 1;
    constexpr double kMostStrandsAhead = 200'000;  // About 100 MB, so the renderer's cache can keep them.
    if (std::exchange(fur_changed_, false)) {
        expressions_prepared_ = false;
        rested_at_ = time + kRestSeconds;
    }
    if (expressions_prepared_ || time < rested_at_ || renderer_.changes_pending() || renderer_.preparing()) {
        return;
    }
    // A density map can only lower it, and counting properly takes too long for a frame.
    const auto most_strands = [&](const Material& coat) {
        const double density =
            has_strands(coat) ? resolved_strands(coat, renderer_.avatar_height(), area_).strand_density : 0;
        return density * density * area_;
    };
    for (std::size_t surface = 0; surface < fur_.size(); ++surface) {
        renderer_.prepare(surface, scene_.document.materials.at(surface));  // For when the present expression ends.
        for (const Emote& emote : animator().character().expressions) {
            if (!emote.fur.preset && emote.fur.values.empty()) {
                continue;
            }
            const Material material = fur_under({{emote.name, 1.0F}}, surface).material;
            if (most_strands(material) <=
                std::max(kMostStrandsAhead, most_strands(scene_.document.materials[surface]))) {
                renderer_.prepare(surface, material);
            }
        }
    }
    expressions_prepared_ = true;
}

void Stage::apply_expressions_to_fur() {
    const NamedWeights& expressions = animator().acting().expressions;
    if (std::exchange(fur_height_, renderer_.avatar_height()) == fur_height_ && fur_expressions_ == expressions) {
        return;
    }
    for (std::size_t surface = 0; surface < fur_.size(); ++surface) {
        const ChangedFur old = std::exchange(fur_[surface], fur_under(expressions, surface));
        if (!same_coat(fur_[surface].material, old.material)) {
            renderer_.set_material(surface, fur_[surface].material);
            // A material that failed has taken the groom that waited with it back too.
            renderer_.set_groom(surface, grooms_[surface].groom());
        }
    }
    fur_expressions_ = expressions;
}

/// While a slider moves, the hairs stay where they are rooted, which is quick and does not shimmer.
void Stage::respace_when_rested(double time) {
    constexpr double kRestSeconds = 0.4;
    if (std::exchange(avatar_changed_, false)) {
        respace_at_ = live_ ? time + kRestSeconds : time;
    }
    if (respace_at_ && time >= *respace_at_) {
        renderer_.respace_fur();
        respace_at_.reset();
    }
}

void Stage::recall_framing(double time) {
    const std::optional<std::string> name = animator().director().take_framing();
    if (!name) {
        return;
    }
    if (auto glide = glide_to_framing(*name, glide_ ? glide_->at(time) : scene_.view.camera, scene_, time)) {
        glide_ = std::move(glide);
    }
}

int Stage::pending() const {
    return static_cast<int>(pending_.size());
}

bool Stage::ready() const {
    return !pending_.empty() && (pending_.front().drawn ? pending_.front().drawn->has_passed() : readback_.ready());
}

OutputFrame Stage::take() {
    const Pending oldest = std::move(pending_.front());
    pending_.erase(pending_.begin());
    if (oldest.drawn) {
        oldest.drawn->wait();
        return {.time = oldest.time, .is_read_back = false};
    }
    std::shared_ptr<Image> image = images_.take();
    readback_.take(*image);
    return {.image = std::move(image), .time = oldest.time};
}

void Stage::queue(const Pose& pose, std::optional<double> time, const Quality& quality) {
    FrameSettings settings = frame_settings(scene_);
    // A camera that was fitted to a new shape waits for that shape.
    if (!live_ || !renderer_.changes_pending() || renderer_.avatar() == scene_.document.avatar) {
        camera_ = settings.camera;
    }
    settings.camera = camera_;
    if (time) {
        settings.camera = passing_framing_.over(glide_ ? glide_->at(*time) : settings.camera,
                                                animator().director().held_framing(), scene_, *time);
    }
    if (time) {
        std::ranges::copy(animator().acting().touches, std::back_inserter(settings.touches));
    }
    const std::vector<WornProp> props = props_.place(scene_.document, pose, animator().acting().props);
    settings.props.assign(props.begin(), props.end());
    settings.quality = quality;
    settings.time = time;
    settings.live = live_;
    settings.separates_passes = times_passes_;
    respace_when_rested(time.value_or(0));
    renderer_.draw(pose, settings);
    note_avatar();
    state_.preparing = renderer_.changes_pending() || respace_at_ || following_.is_catching_up() || props_.is_fitting();
    fur_changed_ = fur_changed_ || state_.preparing;  // New fur may push an expression's out of the cache.
    if (live_) {
        prepare_expressions(time.value_or(0));
    }
    state_.pose = std::make_shared<const Pose>(pose);
    Pending pending{time.value_or(0)};
    reads_back_ ? readback_.start(renderer_.picture()) : pending.drawn.emplace().set();
    pending_.push_back(std::move(pending));
}

}  // namespace floof
