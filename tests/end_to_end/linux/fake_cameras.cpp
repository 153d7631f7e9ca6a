// With LD_PRELOAD, it stands in for the kernel's V4L2 drivers, so that OpenCV's own capture code runs.
// FAKE_CAMERAS has a letter for each /dev/videoN: "w" is a webcam, "b" a busy one, and "l" a loopback device.
#include <fcntl.h>
#include <linux/videodev2.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

namespace {

struct Size {
    unsigned width;
    unsigned height;
    unsigned fastest;
};

constexpr std::array kSizes = {Size{640, 480, 60}, Size{1280, 720, 30}, Size{160, 120, 30}};
constexpr unsigned kBufferBytes = 1U << 21U;
constexpr off_t kFileBytes = off_t{8} * kBufferBytes;

/// A device is a file in memory, which holds its buffers. Its length tells it from other files, and gives its kind.
constexpr off_t kWebcamBytes = kFileBytes + 'w';
constexpr off_t kLoopbackBytes = kFileBytes + 'l';
constexpr off_t kBusyWebcamBytes = kFileBytes + 'b';

struct State {
    Size size = kSizes[0];
    unsigned rate = 30;
    unsigned sequence = 0;
};

State& state() {
    static State one;
    return one;
}

Size nearest_size(unsigned width) {
    return std::ranges::min(kSizes, {}, [&](const Size& size) { return std::abs(long{size.width} - long{width}); });
}

void describe(v4l2_capability& abilities, bool is_loopback) {
    abilities = {.capabilities = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING};
    std::ranges::copy(std::string_view(is_loopback ? "v4l2 loopback" : "uvcvideo"), abilities.driver);
    std::ranges::copy(std::string_view(is_loopback ? "OBS Virtual Camera" : "Webcam"), abilities.card);
}

bool list_formats(unsigned request, void* argument) {
    if (request == VIDIOC_ENUM_FMT) {
        auto& format = *static_cast<v4l2_fmtdesc*>(argument);
        format.pixelformat = V4L2_PIX_FMT_YUYV;
        return format.index == 0;
    }
    if (request == VIDIOC_ENUM_FRAMESIZES) {
        auto& size = *static_cast<v4l2_frmsizeenum*>(argument);
        const Size& listed = kSizes[size.index % kSizes.size()];
        size.type = V4L2_FRMSIZE_TYPE_DISCRETE;
        size.discrete = {listed.width, listed.height};
        return size.index < kSizes.size();
    }
    auto& interval = *static_cast<v4l2_frmivalenum*>(argument);
    interval.type = V4L2_FRMIVAL_TYPE_DISCRETE;
    interval.discrete = {1, nearest_size(interval.width).fastest >> (interval.index % 3)};
    return interval.index < 3;
}

bool answer(unsigned request, void* argument) {
    State& now = state();
    switch (request) {
        case VIDIOC_ENUM_FMT:
        case VIDIOC_ENUM_FRAMESIZES:
        case VIDIOC_ENUM_FRAMEINTERVALS:
            return list_formats(request, argument);
        case VIDIOC_S_FMT:
        case VIDIOC_G_FMT: {
            v4l2_pix_format& format = static_cast<v4l2_format*>(argument)->fmt.pix;
            now.size = request == VIDIOC_S_FMT ? nearest_size(format.width) : now.size;
            format = {.width = now.size.width,
                      .height = now.size.height,
                      .pixelformat = V4L2_PIX_FMT_YUYV,
                      .bytesperline = 2 * now.size.width,
                      .sizeimage = 2 * now.size.width * now.size.height};
            return true;
        }
        case VIDIOC_S_PARM:
        case VIDIOC_G_PARM: {
            v4l2_fract& time = static_cast<v4l2_streamparm*>(argument)->parm.capture.timeperframe;
            now.rate = std::min(request == VIDIOC_S_PARM ? time.denominator / std::max(time.numerator, 1U) : now.rate,
                                now.size.fastest);
            time = {1, now.rate};
            return true;
        }
        case VIDIOC_DQBUF:
        case VIDIOC_QUERYBUF: {
            auto& buffer = *static_cast<v4l2_buffer*>(argument);
            if (request == VIDIOC_DQBUF) {
                usleep(1'000'000 / now.rate);
                buffer.index = now.sequence++ % 2;
            }
            buffer.m.offset = buffer.index * kBufferBytes;
            buffer.length = buffer.bytesused = 2 * now.size.width * now.size.height;
            return true;
        }
        case VIDIOC_STREAMON:
            std::fprintf(stderr, "streaming %ux%u at %u\n", now.size.width, now.size.height, now.rate);
            return true;
        default:
            return request == VIDIOC_REQBUFS || request == VIDIOC_QBUF || request == VIDIOC_STREAMOFF;
    }
}

int open_file(std::string_view path, int flags, mode_t mode) {
    constexpr std::string_view kDevice = "/dev/video";
    if (!path.starts_with(kDevice)) {
        return static_cast<int>(syscall(SYS_openat, AT_FDCWD, std::string(path).c_str(), flags, mode));
    }
    const char* listed = std::getenv("FAKE_CAMERAS");
    const std::string_view kinds = listed != nullptr ? listed : "";
    const std::size_t index = std::stoul(std::string(path.substr(kDevice.size())));
    const int file = index < kinds.size() ? memfd_create("camera", MFD_CLOEXEC) : -1;
    errno = ENOENT;
    return file >= 0 && ftruncate(file, kFileBytes + kinds[index]) == 0 ? file : -1;
}

}  // namespace

// The labels give these the C library's names, which its headers declare in ways of their own.
extern "C" {
int fake_open(const char* path, int flags, mode_t mode) __asm__("open");
int fake_open64(const char* path, int flags, mode_t mode) __asm__("open64");
int fake_ioctl(int file, unsigned request, void* argument) __asm__("ioctl");

int fake_open(const char* path, int flags, mode_t mode) {
    return open_file(path, flags, mode);
}

int fake_open64(const char* path, int flags, mode_t mode) {
    return open_file(path, flags, mode);
}

int fake_ioctl(int file, unsigned request, void* argument) {
    struct stat facts{};
    if (fstat(file, &facts) != 0 ||
        (facts.st_size != kWebcamBytes && facts.st_size != kLoopbackBytes && facts.st_size != kBusyWebcamBytes)) {
        return static_cast<int>(syscall(SYS_ioctl, file, request, argument));
    }
    if (request == VIDIOC_QUERYCAP) {
        describe(*static_cast<v4l2_capability*>(argument), facts.st_size == kLoopbackBytes);
        return 0;
    }
    if (request == VIDIOC_REQBUFS && facts.st_size == kBusyWebcamBytes) {
        errno = EBUSY;
        return -1;
    }
    const bool is_answered = answer(request, argument);
    errno = EINVAL;
    return is_answered ? 0 : -1;
}
}
