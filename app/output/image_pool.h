#pragma once

#include <memory>

#include "core/image.h"

namespace floof {

/// Hands out images that come back when their last user lets go, on any thread, so that a steady stream of pictures
/// needs no new memory for them.
class ImagePool {
public:
    ImagePool();

    /// It holds whatever an earlier user left in it. It may outlive the pool.
    std::shared_ptr<Image> take();

private:
    struct Spares;
    std::shared_ptr<Spares> spares_;
};

}  // namespace floof
