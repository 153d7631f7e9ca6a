#include "editor/previews/stills.h"

#include "platform/headless_context.h"
#include "runtime/stage.h"

namespace floof {

struct Stills::Easel {
    HeadlessContext context;
    std::unique_ptr<Stage> stage;
};

Stills::Stills() = default;

Stills::~Stills() {
    closing_ = true;
    rest();
}

std::future<Image> Stills::post(std::function<Image(const Draw&)> job) {
    return worker_.post([this, job = std::move(job)] {
        return closing_ ? Image() : job([this](const Scene& scene) { return draw(scene); });
    });
}

void Stills::rest() {
    worker_.post([this] { easel_.reset(); });
}

Image Stills::draw(Scene scene) {
    scene.cues = nullptr;  // They are meant for the broadcast.
    if (!easel_) {
        easel_ = std::make_unique<Easel>();
    }
    // A stage that throws may be half changed, so it is put back only once it has drawn.
    std::unique_ptr<Stage> stage = std::move(easel_->stage);
    if (stage && stage->can_show(scene)) {
        stage->show(scene);
    } else {
        stage.reset();
        stage = std::make_unique<Stage>(scene);
    }
    stage->draw_at_rest();
    Image image = *stage->take().image;
    easel_->stage = std::move(stage);
    return image;
}

}  // namespace floof
