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

std::vector<CameraMode> offered_camera_modes(int index, const std::filesystem::path& devices);

}  // namespace floof
