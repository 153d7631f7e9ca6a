// Feeds a v4l2loopback device. It sends ABGR32 if the spec has an alpha and no background, and otherwise YUYV.
#include <linux/videodev2.h>

#include <cerrno>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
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
        : name_("v4l2:" + spec.target), frame_rate_(frame_rate), style_(spec), device_(std::move(device)) {}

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

enum class DeviceUse { kFree, kTaken, kStuck };

DeviceUse use_of(VideoDevice& device, const std::string& path) {
    v4l2_capability capability{};
    if (device.control(VIDIOC_QUERYCAP, &capability) != 0) {
        fail("v4l2:{}: is not a video device ({}); `floof doctor` lists the virtual cameras", path, system_cause());
    }
    const std::uint32_t abilities =
        (capability.capabilities & V4L2_CAP_DEVICE_CAPS) != 0 ? capability.device_caps : capability.capabilities;
    if ((abilities & V4L2_CAP_VIDEO_OUTPUT) != 0 && (abilities & V4L2_CAP_READWRITE) != 0) {
        return DeviceUse::kFree;
    }
    // With exclusive_caps, a device that is being fed offers capture. One whose feeder left without stopping its
    // stream offers nothing.
    const bool is_loopback = std::string_view(reinterpret_cast<const char*>(capability.driver)) == "v4l2 loopback";
    return is_loopback && (abilities & V4L2_CAP_VIDEO_CAPTURE) == 0 ? DeviceUse::kStuck : DeviceUse::kTaken;
}

/// Starts a stream and stops it properly, as OBS does. The device takes pictures again once it is reopened.
void reset_stuck(VideoDevice& device) {
    v4l2_format format{.type = V4L2_BUF_TYPE_VIDEO_OUTPUT};
    if (device.control(VIDIOC_G_FMT, &format) == 0 && device.control(VIDIOC_S_FMT, &format) == 0 &&
        device.control(VIDIOC_STREAMON, &format.type) == 0) {
        device.control(VIDIOC_STREAMOFF, &format.type);
    }
}

/// Throws Error if the device takes no pictures.
std::unique_ptr<VideoDevice> open_free_device(const std::string& path, const LoopbackState& loopback,
                                              const VideoDeviceOpener& open_device) {
    for (const bool was_reset : {false, true}) {
        std::unique_ptr<VideoDevice> device = open_device(path);
        if (!device) {
            fail("v4l2:{}: cannot be opened ({}), and {}; {}", path, system_cause(), loopback.summary,
                 loopback.usable ? "choose one of those" : loopback.fix);
        }
        const DeviceUse use = use_of(*device, path);
        if (use == DeviceUse::kFree) {
            return device;
        }
        if (use == DeviceUse::kTaken) {
            fail(
                "v4l2:{}: takes no pictures, as it is a real camera or another program feeds it; close that program, "
                "or choose another v4l2loopback device",
                path);
        }
        if (!was_reset) {
            reset_stuck(*device);
        }
    }
    fail("v4l2:{}: is stuck since its last program ended; run `sudo modprobe -r v4l2loopback`, and load it again",
         path);
}

}  // namespace

std::unique_ptr<FrameSink> open_virtual_camera(const SinkSpec& spec, const SinkContext& context,
                                               const LoopbackState& loopback, const VideoDeviceOpener& open_device) {
    const bool is_number = spec.target.find_first_not_of("0123456789") == std::string::npos;
    const std::vector<std::string> paths =
        spec.target.empty() ? loopback.devices : std::vector{(is_number ? "/dev/video" : "") + spec.target};
    std::vector<std::string> refusals;
    for (const std::string& path : paths) {
        std::unique_ptr<VideoDevice> device;
        try {
            device = open_free_device(path, loopback, open_device);
        } catch (const Error& error) {
            refusals.emplace_back(error.what());
            continue;
        }
        SinkSpec chosen = spec;
        chosen.target = path;
        return std::make_unique<VirtualCamera>(chosen, context.frame_rate, std::move(device));
    }
    if (paths.empty()) {
        fail("v4l2: {}; {}", loopback.summary, loopback.fix);
    }
    if (spec.target.empty() && loopback.usable && !loopback.fix.empty()) {
        refusals.push_back(loopback.fix);
    }
    throw Error(join(refusals, ". "));
}

constexpr SinkType kVirtualCameraSink = {
    .scheme = "v4l2",
    .usage = "v4l2:DEVICE",
    .watched = true,
    .bleeds = true,
    .usual_background = "slate",
    .open =
        [](const SinkSpec& spec, const SinkContext& context) {
            return open_virtual_camera(spec, context, describe_v4l2_loopback(), open_video_device);
        },
    .listing = {.key = "camera",
                .position = 4,
                .title = "Virtual camera",
                .purpose = "A webcam for video calls. It needs v4l2loopback.",
                .target_label = "Device",
                .target_help = "A v4l2loopback device, such as /dev/video9.",
                .when_target_is_empty = "a free one"},
};

}  // namespace floof
