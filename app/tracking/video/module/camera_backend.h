#pragma once

#include <opencv2/videoio.hpp>
#include <string>

#include "tracking/camera_mode.h"

// Where OpenCV's cameras differ between systems.

namespace floof {

/// The driver picks the nearest mode that it has. Uncompressed video is often slow over USB, so MJPEG is asked for.
bool start_camera(cv::VideoCapture& capture, const std::string& address, const CameraMode& wanted);

/// Waits for the next frame. If grabbing_decodes(), that is then in `frame`.
bool grab_from_camera(cv::VideoCapture& capture, cv::Mat& frame);
bool grabbing_decodes();

}  // namespace floof
