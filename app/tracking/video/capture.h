#pragma once

#include <memory>
#include <string>
#include <vector>

#include <filesystem>
#include "tracking/camera_mode.h"
#include "tracking/video/picture.h"

namespace floof {

/// The seam to the library that reads cameras and clips. It prints nothing and throws nothing.
class Capture {
public:
    virtual ~Capture() = default;

    virtual bool open_clip(const std::filesystem::path& absolute_path) = 0;
    virtual bool open_camera(const std::string& device, const CameraMode& wanted) = 0;

    /// What the open camera's driver made of the wanted mode.
    virtual CameraMode camera_mode() const { return {}; }

    /// Waits for the next frame without decoding it; false at the end, or if the device has gone.
    virtual bool grab() = 0;

    /// The grabbed frame, valid until the next grab; empty if it is damaged.
    virtual Picture decode() = 0;

    /// As the clip or the driver states them; 0 or less if it does not.
    virtual double frame_rate() const = 0;
    virtual double frame_count() const = 0;

    /// The grabbed frame's time: from a clip's start, or on a camera driver's clock.
    virtual double seconds() const = 0;

    /// Whether the open clip is shorter than its own headers say.
    virtual bool is_cut_short() const { return false; }

    /// Whether it is an MPEG program stream, which states no length, and stops in the middle of a packet.
    virtual bool ends_within_a_packet() const { return false; }

    /// The times of the open clip's first frames, if its index lists them.
    virtual std::vector<double> opening_times() const { return {}; }
};

/// OpenCV's video module brings in over 200 libraries, so it is loaded here, on first use, and not at every start.
/// Throws Error if it cannot be loaded.
std::unique_ptr<Capture> make_capture();

/// The same, for Capture::open_camera().
std::unique_ptr<Capture> make_camera_capture();

}  // namespace floof

/// What the loadable module exports.
extern "C" floof::Capture* floof_new_capture();
extern "C" floof::Capture* floof_new_camera_capture();
