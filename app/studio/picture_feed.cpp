#include "studio/picture_feed.h"

#include "output/image_pool.h"
#include "output/pixels.h"
#include "platform/headless_context.h"

namespace floof {

Image premultiplied(Image image) {
    premultiply(image);
    return image;
}

namespace {

class FeedSink final : public FrameSink {
public:
    FeedSink(Mailbox<std::shared_ptr<const Image>>& pictures, TextureMailbox& textures, std::function<void()> wake)
        : pictures_(pictures), textures_(textures), wake_(std::move(wake)) {}

    std::string description() const override { return "this window"; }
    bool wants_pixels() const override { return !shares_textures_; }

    void take_texture(unsigned picture) override {
        if (shares_textures_) {
            textures_.put(picture);
        }
    }

    void write(const OutputFrame& frame) override {
        if (!shares_textures_) {
            std::shared_ptr<Image> copy = pool_.take();
            *copy = *frame.image;
            premultiply(*copy);
            pictures_.put(std::move(copy));
        }
        wake_();
    }

private:
    const bool shares_textures_ = shares_with_window();
    Mailbox<std::shared_ptr<const Image>>& pictures_;
    TextureMailbox& textures_;
    std::function<void()> wake_;
    ImagePool pool_;
};

}  // namespace

std::unique_ptr<FrameSink> PictureFeed::make_sink(std::function<void()> wake) {
    return std::make_unique<FeedSink>(pictures_, textures_, std::move(wake));
}

}  // namespace floof
