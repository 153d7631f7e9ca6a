#pragma once

#include <functional>
#include <memory>

#include "core/image.h"
#include "core/mailbox.h"
#include "gl/texture_mailbox.h"
#include "output/frame_sink.h"

namespace floof {

/// As a GuiPicture takes it.
Image premultiplied(Image image);

/// Brings the broadcast's newest picture to the editor. It must outlive the sink that it makes.
class PictureFeed {
public:
    /// `wake` is called from the sink's thread when there is a new picture. It comes through textures() if the
    /// broadcast shares them with the window, and otherwise through take().
    std::unique_ptr<FrameSink> make_sink(std::function<void()> wake);

    /// Premultiplied, so that it scales with no dark fringe. Null if there is no new one.
    std::shared_ptr<const Image> take() { return pictures_.try_take().value_or(nullptr); }
    TextureMailbox& textures() { return textures_; }

private:
    Mailbox<std::shared_ptr<const Image>> pictures_{Delivery::kNewestOnly};
    TextureMailbox textures_;
};

}  // namespace floof
