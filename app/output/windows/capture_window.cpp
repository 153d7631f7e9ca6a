// A window of the picture that shows nothing else. It is done when it is closed.
#include <atomic>
#include <system_error>

#include "core/error.h"
#include "core/text.h"
#include "os/process.h"
#include "output/frame_style.h"
#include "output/reporting_sink.h"
#include "output/windows/window_protocol.h"

namespace floof {
namespace {

os::Process start_window_program() {
    try {
        return os::Process({.words = {kWindowProgram}, .streams = os::Streams::kPipeInput});
    } catch (const std::system_error& error) {
        fail("window: {}.exe cannot be started ({}); install Floof again, or use another output, such as browser",
             kWindowProgram, to_lower(error.what()));
    }
}

class CaptureWindow final : public ReportingSink {
public:
    explicit CaptureWindow(const SinkSpec& spec) : style_(spec), program_(start_window_program()) {}

    std::string description() const override { return "window"; }
    bool done() const override { return closed_; }
    void hurry() override { closed_ = true; }

    void write(const OutputFrame& frame) override {
        const std::shared_ptr<const Image> bgra = style_.apply_as_bgra(*frame.image);
        const WindowPictureHeader header{bgra->width, bgra->height};
        if (send(std::as_bytes(std::span(&header, 1))) && send(std::as_bytes(std::span(bgra->rgba)))) {
            report(
                {fmt::format("Open, as \"{}\". In OBS's Game Capture, tick Allow Transparency.", kCaptureWindowTitle)});
        } else if (!closed_.exchange(true) && !program_.wait().succeeded()) {
            const std::string cause(trim(program_.errors()));
            fail("window: {}; use another output, such as browser", cause.empty() ? "it has crashed" : cause);
        }
    }

private:
    bool send(std::span<const std::byte> bytes) {
        while (!bytes.empty() && !closed_) {
            const std::optional<std::size_t> count = program_.pipe().write(bytes, std::chrono::milliseconds(100));
            if (!count) {
                return false;
            }
            bytes = bytes.subspan(*count);
        }
        return bytes.empty();
    }

    FrameStyle style_;
    os::Process program_;
    std::atomic<bool> closed_ = false;
};

}  // namespace

constexpr SinkType kWindowSink = {
    .scheme = "window",
    .usage = "window",
    .target = SinkTarget::kNone,
    .watched = true,
    .bleeds = false,  // The desktop would show the colour of the clear pixels.
    .open = make_sink<CaptureWindow>,
    .listing = {.key = "window",
                .position = 3,
                .title = "Capture window",
                .purpose = "A transparent window, for Game Capture."},
};

}  // namespace floof
