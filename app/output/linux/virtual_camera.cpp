// Feeds a v4l2loopback device, or the first there is if the spec names none. It sends ABGR32 if the spec has an alpha
// and no background, and otherwise YUYV.
#include <linux/videodev2.h>

#include <cerrno>
#include <cmath>

#include "core/error.h"
#include "output/destination.h"
#include "output/frame_style.h"
#include "output/linux/video_device.h"
#include "output/loopback_state.h"
#include "output/pixels.h"
#include "output/reporting_sink.h"

namespace floof {
namespace {

class VirtualCamera final : public ReportingSink {
public:
    VirtualCamera(const SinkSpec& spec, double frame_rate, std::unique_ptr<VideoDevice> device)
        : name_("v4l2:" + spec.target), frame_rate_(frame_rate), style_(spec), device_(std::move(device)) {
        v4l2_capability capability{};
        if (device_->control(VIDIOC_QUERYCAP, &capability) != 0) {
            fail("{}: is not a video device ({}); `floof doctor` lists the virtual cameras", name_, system_cause());
        }
        const std::uint32_t abilities =
            (capability.capabilities & V4L2_CAP_DEVICE_CAPS) != 0 ? capability.device_caps : capability.capabilities;
        if ((abilities & V4L2_CAP_VIDEO_OUTPUT) == 0 || (abilities & V4L2_CAP_READWRITE) == 0) {
            fail(
                "{}: takes no pictures, as it is a real camera or another program feeds it; close that program, or "
                "choose another v4l2loopback device",
                name_);
        }
    }

    ~VirtualCamera() override {
        if (streaming_) {
            switch_stream(VIDIOC_STREAMOFF);
        }
    }

    std::string description() const override { return name_; }

    void write(const OutputFrame& frame) override {
        if (format_.width == 0) {
            begin(size_of(*frame.image));
        }
        const glm::ivec2 size(format_.width, format_.height);
        std::vector<std::uint8_t> bytes = style_.opaque() ? to_yuyv(*style_.apply(frame.image, size))
                                                          : style_.apply_as_bgra(*frame.image, size)->rgba;
        pad_rows(bytes);
        if (device_->write(bytes) < 0 && errno != EAGAIN) {
            fail("{}: takes no more pictures ({}); check that it is still there, and start this output again", name_,
                 system_cause());
        }
    }

private:
    void begin(glm::ivec2 size) {
        set_format(size);
        v4l2_streamparm timing{.type = V4L2_BUF_TYPE_VIDEO_OUTPUT};
        timing.parm.output.capability = V4L2_CAP_TIMEPERFRAME;
        timing.parm.output.timeperframe = {1000, static_cast<std::uint32_t>(std::lround(frame_rate_ * 1000))};
        device_->control(VIDIOC_S_PARM, &timing);  // Only a hint to readers.
        // Without this, 0.12 does not offer the device again after we close it. Writing works even if it is refused.
        streaming_ = switch_stream(VIDIOC_STREAMON);
        report({fmt::format("Sending {} × {}, {}.", format_.width, format_.height,
                            style_.opaque() ? "over a background" : "with alpha")});
    }

    /// The driver answers with what it will really take. While a reader has it open, that is the format it had before.
    void set_format(glm::ivec2 size) {
        const bool yuyv = style_.opaque();
        v4l2_format format{.type = V4L2_BUF_TYPE_VIDEO_OUTPUT};
        v4l2_pix_format& pixels = format.fmt.pix;
        pixels.width = yuyv ? std::max(size.x / 2 * 2, 2) : size.x;
        pixels.height = size.y;
        pixels.pixelformat = yuyv ? V4L2_PIX_FMT_YUYV : V4L2_PIX_FMT_ABGR32;
        pixels.field = V4L2_FIELD_NONE;
        pixels.bytesperline = pixels.width * (yuyv ? 2 : 4);
        pixels.sizeimage = pixels.bytesperline * pixels.height;
        pixels.colorspace = V4L2_COLORSPACE_SRGB;  // For YUYV it implies BT.601 in limited range.
        const std::uint32_t wanted = pixels.pixelformat;
        if (device_->control(VIDIOC_S_FMT, &format) != 0) {
            fail("{}: refuses {}x{} pictures ({}); close the programs that use it, and try again", name_, size.x,
                 size.y, system_cause());
        }
        if (pixels.pixelformat != wanted && !yuyv) {
            fail(
                "{}: will not pass alpha, which needs v4l2loopback 0.13 or later and no program holding it in another "
                "format; give it a background, or use the browser or pipe output",
                name_);
        }
        if (pixels.pixelformat != wanted || pixels.width == 0 || pixels.height == 0 ||
            (yuyv && pixels.width % 2 != 0)) {
            fail("{}: is held in another format; close the programs that use it, and try again", name_);
        }
        format_ = pixels;
    }

    bool switch_stream(unsigned long request) {
        int type = V4L2_BUF_TYPE_VIDEO_OUTPUT;
        return device_->control(request, &type) == 0;
    }

    void pad_rows(std::vector<std::uint8_t>& bytes) const {
        const std::size_t row = bytes.size() / format_.height;
        if (format_.bytesperline > row) {
            std::vector<std::uint8_t> padded(std::size_t{format_.bytesperline} * format_.height);
            for (std::size_t y = 0; y < format_.height; ++y) {
                std::copy_n(&bytes[y * row], row, &padded[y * format_.bytesperline]);
            }
            bytes = std::move(padded);
        }
    }

    const std::string name_;
    const double frame_rate_;
    FrameStyle style_;
    std::unique_ptr<VideoDevice> device_;
    v4l2_pix_format format_{};
    bool streaming_ = false;
};

std::unique_ptr<FrameSink> open_loopback_device(const SinkSpec& spec, const SinkContext& context) {
    const LoopbackState loopback = describe_v4l2_loopback();
    SinkSpec chosen = spec;
    if (spec.target.empty() && loopback.devices.empty()) {
        fail("v4l2: {}; {}", loopback.summary, loopback.fix);
    } else if (spec.target.empty()) {
        chosen.target = loopback.devices.front();
    } else if (spec.target.find_first_not_of("0123456789") == std::string::npos) {
        chosen.target = "/dev/video" + spec.target;
    }
    std::unique_ptr<VideoDevice> device = open_video_device(chosen.target);
    if (!device) {
        fail("v4l2:{}: cannot be opened ({}), and {}; {}", chosen.target, system_cause(), loopback.summary,
             loopback.fix.empty() ? "choose one of those" : loopback.fix);
    }
    return open_virtual_camera(chosen, context, std::move(device));
}

}  // namespace

std::unique_ptr<FrameSink> open_virtual_camera(const SinkSpec& spec, const SinkContext& context,
                                               std::unique_ptr<VideoDevice> device) {
    return std::make_unique<VirtualCamera>(spec, context.frame_rate, std::move(device));
}

constexpr SinkType kVirtualCameraSink = {
    .scheme = "v4l2",
    .usage = "v4l2:DEVICE",
    .watched = true,
    .bleeds = true,
    .usual_background = "slate",
    .open = open_loopback_device,
    .listing = {.key = "camera",
                .position = 4,
                .title = "Virtual camera",
                .purpose = "A webcam for video calls. It needs v4l2loopback.",
                .target_label = "Device",
                .target_help = "A v4l2loopback device, such as /dev/video9.",
                .when_target_is_empty = "the first one"},
};

}  // namespace floof
