// Wine offers Linux's cameras to DirectShow through libv4l2. Linked with fake_cameras.cpp, this stands in for it.
// FAKE_PICTURES names a file of BGR pictures of the camera's size, which it plays over and over.
#include <fcntl.h>
#include <linux/videodev2.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <string_view>

extern "C" {

int fake_stat(const char* path, struct stat* facts) __asm__("stat");

int fake_stat(const char* path, struct stat* facts) {
    return fstatat(AT_FDCWD, std::string_view(path) == "/dev/video0" ? "/dev/null" : path, facts, 0);
}

int v4l2_open(const char* path, int flags) {
    return open(path, flags, 0);
}

int v4l2_close(int file) {
    return close(file);
}

int v4l2_ioctl(int file, unsigned request, void* argument) {
    const int result = request == VIDIOC_TRY_FMT ? 0 : ioctl(file, request, argument);
    if (request == VIDIOC_QUERYCAP) {
        static_cast<v4l2_capability*>(argument)->capabilities |= V4L2_CAP_READWRITE;
    } else if (request == VIDIOC_S_FMT || request == VIDIOC_G_FMT) {
        static_cast<v4l2_format*>(argument)->fmt.pix.pixelformat = V4L2_PIX_FMT_BGR24;
    }
    return result;
}

ssize_t v4l2_read(int /*file*/, void* picture, size_t bytes) {
    static const char* const name = std::getenv("FAKE_PICTURES");
    static const int pictures = name != nullptr ? open(name, O_RDONLY | O_CLOEXEC) : -1;
    usleep(1'000'000 / 30);
    if (read(pictures, picture, bytes) != static_cast<ssize_t>(bytes)) {
        lseek(pictures, 0, SEEK_SET);
        return read(pictures, picture, bytes);
    }
    return static_cast<ssize_t>(bytes);
}
}
