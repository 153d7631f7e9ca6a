#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tracking/camera_mode.h"
#include "tracking/face_source.h"

// What each system tells of its cameras. None of it switches one on. `devices` is Linux's /dev.

namespace floof {

struct CameraDevice {
    std::string name;
    std::string description;  ///< For errors, such as "camera 0 (Webcam)".
    std::string address;      ///< For Capture::open_camera().
};

std::vector<CameraInfo> cameras_in(const std::filesystem::path& devices);

/// Follows "no camera was found".
std::string where_cameras_are(const std::filesystem::path& devices);

/// Throws Error if it is missing, forbidden or busy. `others` says what to use instead.
CameraDevice usable_camera_device(int index, const std::filesystem::path& devices, std::string_view others);

struct ModeChoice {
    CameraMode to_ask_for;  ///< It gets the nearest to the wanted one.
    std::vector<CameraMode> offered;
};

ModeChoice choose_camera_mode(int index, const std::filesystem::path& devices, const CameraMode& wanted);

/// Throws Error, or Busy, with the likeliest reason why a usable camera has not started.
[[noreturn]] void fail_to_start(const CameraDevice& device);

}  // namespace floof
