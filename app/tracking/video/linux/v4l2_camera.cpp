// Finds Linux's cameras, and learns why one cannot be used, which OpenCV does not tell.
#include <fcntl.h>
#include <linux/videodev2.h>
#include <sys/ioctl.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <span>

#include "core/error.h"
#include "os/linux/descriptor.h"
#include "tracking/video/camera_device.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

constexpr int kDeviceNumbers = 256;

std::string text_of(std::span<const unsigned char> field) {
    return {field.begin(), std::ranges::find(field, 0)};
}

class Device {
public:
    Device(const fs::path& folder, int index)
        : index_(index),
          path_(folder / fmt::format("video{}", index)),
          file_(open(path_.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC)),
          open_error_(file_ ? 0 : errno) {
        if (file_ && ioctl(os::descriptor(file_), VIDIOC_QUERYCAP, &abilities_) != 0) {
            abilities_ = {};
        }
    }

    const fs::path& path() const { return path_; }
    bool forbidden() const { return open_error_ == EACCES || open_error_ == EPERM; }

    /// A webcam also has a second device, for metadata, which does not.
    bool captures() const {
        const bool per_device = (abilities_.capabilities & V4L2_CAP_DEVICE_CAPS) != 0;
        const unsigned abilities = per_device ? abilities_.device_caps : abilities_.capabilities;
        return (abilities & V4L2_CAP_VIDEO_CAPTURE) != 0;
    }

    std::string name() const { return text_of(abilities_.card); }

    bool is_virtual() const {
        const std::string driver = text_of(abilities_.driver);
        return driver.find("loopback") != std::string::npos || driver == "akvcam";
    }

    /// Of a driver that states ranges and not a list, there are none.
    std::vector<CameraMode> modes() const {
        std::vector<CameraMode> found;
        for (v4l2_fmtdesc format{.type = V4L2_BUF_TYPE_VIDEO_CAPTURE}; ask(VIDIOC_ENUM_FMT, format); ++format.index) {
            if (format.pixelformat == V4L2_PIX_FMT_MJPEG) {  // It is the one that is asked for.
                return worth_offering(modes_of(format.pixelformat));
            }
            if ((format.flags & V4L2_FMT_FLAG_COMPRESSED) == 0) {
                std::ranges::copy(modes_of(format.pixelformat), std::back_inserter(found));
            }
        }
        return worth_offering(found);
    }

    std::string description() const {
        return fmt::format("camera {} ({})", index_, name().empty() ? path_.string() : name());
    }

    void require_usable(std::string_view others) const {
        if (open_error_ == ENOENT || open_error_ == ENODEV || open_error_ == ENXIO) {
            fail("{}: no such camera; {}", description(), others);
        }
        if (forbidden()) {
            fail("{}: permission denied; join the video group (sudo adduser $USER video) and log in again",
                 description());
        }
        if (open_error_ == EBUSY || (captures() && streams_elsewhere())) {
            fail<Busy>("{}: is busy; close the other program that uses it, such as OBS or a browser", description());
        }
        if (open_error_ != 0) {
            fail("{}: cannot open it: {}; {}", description(), std::generic_category().message(open_error_), others);
        }
        if (!captures()) {
            fail("{}: does not capture video; {}", description(), others);
        }
    }

private:
    template <typename Question>
    bool ask(unsigned long request, Question& question) const {
        constexpr unsigned kLongestList = 256;
        return question.index < kLongestList && ioctl(os::descriptor(file_), request, &question) == 0;
    }

    std::vector<CameraMode> modes_of(unsigned format) const {
        std::vector<CameraMode> found;
        for (v4l2_frmsizeenum size{.pixel_format = format};
             ask(VIDIOC_ENUM_FRAMESIZES, size) && size.type == V4L2_FRMSIZE_TYPE_DISCRETE; ++size.index) {
            const auto [width, height] = size.discrete;
            for (v4l2_frmivalenum interval{.pixel_format = format, .width = width, .height = height};
                 ask(VIDIOC_ENUM_FRAMEINTERVALS, interval) && interval.type == V4L2_FRMIVAL_TYPE_DISCRETE;
                 ++interval.index) {
                const double rate = interval.discrete.denominator / std::max<double>(interval.discrete.numerator, 1);
                found.push_back(
                    {static_cast<int>(width), static_cast<int>(height), static_cast<int>(std::lround(rate))});
            }
        }
        return found;
    }

    /// Asking for no buffers changes nothing, but is refused while another program has some.
    bool streams_elsewhere() const {
        v4l2_requestbuffers request{.count = 0, .type = V4L2_BUF_TYPE_VIDEO_CAPTURE, .memory = V4L2_MEMORY_MMAP};
        return ioctl(os::descriptor(file_), VIDIOC_REQBUFS, &request) != 0 && errno == EBUSY;
    }

    int index_;
    fs::path path_;
    os::Handle file_;
    int open_error_;
    v4l2_capability abilities_{};
};

}  // namespace

/// A forbidden device may be a camera, so it is listed: choosing it tells the user how to get in.
std::vector<CameraInfo> cameras_in(const fs::path& devices) {
    std::vector<CameraInfo> cameras;
    for (int index = 0; index < kDeviceNumbers; ++index) {
        if (const Device device(devices, index); device.captures() || device.forbidden()) {
            cameras.push_back({index, device.captures() ? device.name() : device.path().string() + " (no permission)",
                               device.is_virtual()});
        }
    }
    return cameras;
}

std::string where_cameras_are(const fs::path& devices) {
    return " among " + (devices / "video*").string();
}

CameraDevice usable_camera_device(int index, const fs::path& devices, std::string_view others) {
    const Device device(devices, index);
    device.require_usable(others);
    return {device.name(), device.description(), device.path().string()};
}

/// The driver finds the nearest itself.
ModeChoice choose_camera_mode(int index, const fs::path& devices, const CameraMode& wanted) {
    return {wanted, Device(devices, index).modes()};
}

void fail_to_start(const CameraDevice& device) {
    fail("{}: cannot start it; close any other program that uses it, or choose another camera", device.description);
}

}  // namespace floof
