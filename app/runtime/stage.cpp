#include "runtime/stage.h"

namespace floof {

Stage::Stage(const Scene& scene)
    : scene_(scene),
      animator_(*scene.avatar),
      renderer_(*scene.avatar, scene.rest, scene.materials, scene.seed, scene.grooms) {}

bool Stage::can_show(const Scene& scene) const {
    return scene.avatar == scene_.avatar && scene.seed == scene_.seed;
}

void Stage::show(const Scene& scene) {
    for (std::size_t surface = 0; surface < scene.materials.size(); ++surface) {
        if (groom_of(scene.grooms, surface) != groom_of(scene_.grooms, surface)) {
            renderer_.set_groom(surface, groom_of(scene.grooms, surface));
        }
        if (!same_coat(scene.materials[surface], scene_.materials[surface])) {
            renderer_.set_material(surface, scene.materials[surface]);
        }
    }
    scene_ = scene;
}

void Stage::draw(const FaceFrame& face, double time, const Quality& quality) {
    Pose pose = animator_.update(face, time);
    if (scene_.held_shapes) {
        scene_.held_shapes->hold(pose);
    }
    queue(pose, time, quality);
}

void Stage::draw_at_rest() {
    queue(scene_.held_shapes ? scene_.held_shapes->still_pose() : scene_.rest, std::nullopt, {});
}

OutputFrame Stage::take() {
    OutputFrame frame{.image = std::make_shared<const Image>(readback_.take()), .time = pending_times_.front()};
    pending_times_.pop_front();
    return frame;
}

void Stage::queue(const Pose& pose, std::optional<double> time, const Quality& quality) {
    FrameSettings settings = scene_.picture;
    settings.time = time;
    settings.quality = quality;
    renderer_.draw(pose, settings);
    drawn_pose_ = std::make_shared<const Pose>(pose);
    readback_.start(renderer_.picture());
    pending_times_.push_back(time.value_or(0));
}

}  // namespace floof
