#include "output/image_pool.h"

#include <mutex>
#include <vector>

namespace floof {

struct ImagePool::Spares {
    static constexpr std::size_t kMost = 4;

    std::mutex mutex;
    std::vector<std::unique_ptr<Image>> images;
};

ImagePool::ImagePool() : spares_(std::make_shared<Spares>()) {
    spares_->images.reserve(Spares::kMost);  // So that giving one back cannot throw.
}

std::shared_ptr<Image> ImagePool::take() {
    std::unique_ptr<Image> image;
    if (const std::lock_guard lock(spares_->mutex); !spares_->images.empty()) {
        image = std::move(spares_->images.back());
        spares_->images.pop_back();
    }
    const auto give_back = [spares = spares_](Image* used) {
        std::unique_ptr<Image> owned(used);
        if (const std::lock_guard lock(spares->mutex); spares->images.size() < Spares::kMost) {
            spares->images.push_back(std::move(owned));
        }
    };
    return {(image ? std::move(image) : std::make_unique<Image>()).release(), give_back};
}

}  // namespace floof
