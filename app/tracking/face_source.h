#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/face_frame.h"
#include "core/image.h"

namespace floof {

struct SourceInfo {
    std::string description;  ///< For the user, such as "camera 0 (HD Webcam)".
    std::string model;        ///< The face model in use, for the user; empty if the source needs none.
    bool live = false;        ///< Frames come at their own pace, and cannot be read faster.
    bool endless = false;
    bool calibrated = false;  ///< Already calibrated and smoothed, so that doing it again would distort it.
    double frame_rate = 30;
    std::optional<std::int64_t> frame_count;  ///< For progress only: a clip's header may be a little off.
};

/// Somewhere FaceFrames come from. Use it from one thread at a time.
class FaceSource {
public:
    virtual ~FaceSource() = default;

    virtual SourceInfo info() const = 0;

    /// Waits for the next frame; gives nothing at the end. Frames count from 0 and times never go back.
    /// Throws Error if the source is damaged or goes away.
    virtual std::optional<FaceFrame> next() = 0;

    /// Starts again from the first frame. Endless sources ignore it.
    virtual void rewind() {}

    /// When the last frame's picture was taken, if the source is live.
    virtual std::optional<std::chrono::steady_clock::time_point> capture_time() const { return std::nullopt; }

    /// What finding the face in the last frame took, without waiting for the picture or decoding it.
    virtual double tracking_milliseconds() const { return 0; }

    /// The last frame's picture, unmirrored, in the pixels of its landmarks; empty if the source has none.
    virtual Image preview() const { return {}; }
};

/// Opens `camera[:N]`, `demo`, a `.jsonl` recording or a video file. Throws Error if it cannot be used, and
/// UsageError if `spec` is malformed.
std::unique_ptr<FaceSource> open_face_source(std::string_view spec);

struct CameraInfo {
    int index = 0;  ///< The N of `camera:N`.
    std::string name;
};

/// The devices that can capture video, by index. It switches none of them on.
std::vector<CameraInfo> list_cameras();

}  // namespace floof
