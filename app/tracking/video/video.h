#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "core/clock.h"
#include "tracking/face_source.h"
#include "tracking/video/capture.h"

namespace floof {

struct VideoFrame {
    Picture picture;  ///< Valid until the next read.
    double time = 0;  ///< Seconds since the first frame.
    std::optional<Clock::time_point> captured;
};

/// A clip or a camera.
class Video {
public:
    virtual ~Video() = default;

    virtual SourceInfo info() const = 0;

    /// Gives nothing at the end of a clip. Throws Error if a camera goes away.
    virtual std::optional<VideoFrame> read() = 0;

    virtual void rewind() {}

    virtual std::optional<CameraModes> camera_modes() const { return std::nullopt; }
};

/// Takes the name literally. Throws Error unless a frame of it decodes.
std::unique_ptr<Video> open_clip(const std::filesystem::path& path);

/// Without an index, the first camera that is not a virtual one. Throws Error if it is missing, forbidden or busy.
/// Warns if it lacks a `mode` that is given. Only Linux has `devices`.
std::unique_ptr<Video> open_camera(std::optional<int> index, const std::optional<CameraMode>& mode,
                                   const std::filesystem::path& devices = "/dev");

/// The same checks, without switching it on.
CameraInfo find_usable_camera(std::optional<int> index, const std::filesystem::path& devices = "/dev");

/// The number that a camera has among `cameras`, which may change when it is plugged in again. Throws Error if it is
/// not there: another that has taken its place may be Floof's own virtual camera.
int find_camera_again(const CameraInfo& known, const std::vector<CameraInfo>& cameras);

/// Reads an open camera, skipping the frames that queued up while the reader was away.
std::unique_ptr<Video> read_live(std::unique_ptr<Capture> capture, std::string description,
                                 std::vector<CameraMode> offered = {});

/// The stated rate if it is plausible, and otherwise the usual one.
inline double plausible_frame_rate(const Capture& capture) {
    const double rate = capture.frame_rate();
    return rate >= 0.1 && rate <= 1000 ? rate : SourceInfo().frame_rate;
}

}  // namespace floof
