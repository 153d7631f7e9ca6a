#include "runtime/stage.h"

#include "animation/fur_change.h"
#include "runtime/cue_board.h"

namespace floof {

Stage::Stage(const Scene& scene)
    : scene_(scene),
      animator_(*scene.avatar, scene.character),
      renderer_(*scene.avatar, scene.rest, scene.materials, scene.seed, scene.grooms),
      worn_(scene.materials) {}

bool Stage::can_show(const Scene& scene) const {
    return scene.avatar == scene_.avatar && scene.seed == scene_.seed;
}

void Stage::show(const Scene& scene) {
    for (std::size_t surface = 0; surface < scene.materials.size(); ++surface) {
        if (groom_of(scene.grooms, surface) != groom_of(scene_.grooms, surface)) {
            renderer_.set_groom(surface, groom_of(scene.grooms, surface));
        }
    }
    if (scene.character != scene_.character) {
        animator_.set_character(*scene.avatar, scene.character);
    }
    // The studio takes up a recalled camera, which is no reason to stop.
    const Camera& camera = scene.picture.camera;
    if (glide_ && camera != scene_.picture.camera && camera != glide_->to && camera != glide_->from) {
        glide_.reset();
    }
    scene_ = scene;
}

void Stage::draw(const FaceFrame& face, double time, const Quality& quality, bool hold_still) {
    take_cues();
    const Pose pose = perform(face, time);
    recall_framing(time);
    report(face, time);
    queue(hold_still ? scene_.rest : pose, time, quality);
}

void Stage::draw_at_rest() {
    Pose pose = perform({.found = true}, 0);
    if (animator_.acting().expressions.empty() && animator_.acting().hidden_parts.empty()) {
        pose = scene_.rest;
        if (const ShapeSettings* held = scene_.held_shapes.get()) {
            const Skeleton& skeleton = scene_.avatar->skeleton;
            pose = held->still_pose();
            BoneDrives(skeleton, animator_.character().bone_drives).apply(skeleton, held->shapes(), {}, 0, pose);
        }
    }
    queue(pose, std::nullopt, {});
}

void Stage::take_cues() {
    CueBoard::Mail mail = scene_.cues ? scene_.cues->take() : CueBoard::Mail();
    if (mail.scene) {
        mail.scene->cues = scene_.cues;
        show(*mail.scene);
    }
    for (const Cue& cue : mail.cues) {
        animator_.director().cue(cue);
    }
}

Pose Stage::perform(const FaceFrame& face, double time) {
    Pose pose = animator_.update(face, time);
    if (scene_.held_shapes) {
        scene_.held_shapes->hold(pose);
    }
    dress();
    return pose;
}

void Stage::dress() {
    const Acting& acting = animator_.acting();
    std::vector<SurfaceLook> looks = acting.looks;
    if (scene_.held_shapes) {
        scene_.held_shapes->hold(looks);
    }
    for (std::size_t surface = 0; surface < worn_.size(); ++surface) {
        ChangedFur fur = changed_fur(scene_.materials[surface], animator_.character(), acting.expressions,
                                     {renderer_.avatar_height(), scene_.avatar->drawing != nullptr});
        if (!same_coat(fur.material, worn_[surface])) {
            renderer_.set_material(surface, fur.material);
            worn_[surface] = std::move(fur.material);
        }
        SurfaceLook& look = looks[surface];
        look.fur_length = fur.length;
        look.bristle = fur.bristle;
        renderer_.set_look(surface, look);
    }
}

void Stage::recall_framing(double time) {
    const std::vector<SavedFraming>& framings = animator_.character().framings;
    const std::optional<std::string> name = animator_.director().take_framing();
    if (const int at = name ? index_named(framings, *name) : -1; at >= 0) {
        glide_ = {*name, glide_ ? glide_->at(time) : scene_.picture.camera, camera_of(scene_, framings[at]), time,
                  framings[at].seconds};
    }
}

void Stage::report(const FaceFrame& face, double time) {
    if (scene_.cues) {
        scene_.cues->publish(
            {.face_found = face.found,
             .expressions_on = animator_.director().expressions_on(),
             .hidden_parts = animator_.acting().hidden_parts,
             .recalled_camera = glide_ && glide_->has_arrived(time) ? std::optional(glide_->to) : std::nullopt,
             .framing = glide_ ? glide_->name : ""});
    }
}

OutputFrame Stage::take() {
    OutputFrame frame{.image = std::make_shared<const Image>(readback_.take()), .time = pending_times_.front()};
    pending_times_.pop_front();
    return frame;
}

void Stage::queue(const Pose& pose, std::optional<double> time, const Quality& quality) {
    FrameSettings settings = scene_.picture;
    settings.camera = glide_ && time ? glide_->at(*time) : settings.camera;
    settings.time = time;
    settings.quality = quality;
    renderer_.draw(pose, settings);
    drawn_pose_ = std::make_shared<const Pose>(pose);
    readback_.start(renderer_.picture());
    pending_times_.push_back(time.value_or(0));
}

}  // namespace floof
