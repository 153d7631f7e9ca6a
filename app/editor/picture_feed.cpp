#include "editor/picture_feed.h"

namespace floof {

Image premultiplied(Image image) {
    for (std::size_t pixel = 0; pixel < image.rgba.size(); pixel += 4) {
        const unsigned alpha = image.rgba[pixel + 3];
        for (std::size_t channel = pixel; channel < pixel + 3 && alpha != 255; ++channel) {
            image.rgba[channel] = static_cast<std::uint8_t>((image.rgba[channel] * alpha + 127) / 255);
        }
    }
    return image;
}

namespace {

class FeedSink final : public FrameSink {
public:
    FeedSink(Mailbox<Image>& pictures, std::function<void()> wake) : pictures_(pictures), wake_(std::move(wake)) {}

    std::string description() const override { return "this window"; }
    void write(const OutputFrame& frame) override {
        pictures_.put(premultiplied(*frame.image));
        wake_();
    }

private:
    Mailbox<Image>& pictures_;
    std::function<void()> wake_;
};

}  // namespace

std::unique_ptr<FrameSink> PictureFeed::make_sink(std::function<void()> wake) {
    return std::make_unique<FeedSink>(pictures_, std::move(wake));
}

}  // namespace floof
