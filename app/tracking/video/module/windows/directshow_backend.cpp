#include "tracking/video/module/camera_backend.h"

namespace floof {

bool start_camera(cv::VideoCapture& capture, const std::string& address, const CameraMode& wanted) {
    if (!capture.open(std::stoi(address), cv::CAP_DSHOW)) {
        return false;
    }
    // Each change starts the camera again. A new rate or size forgets the format, so that comes last.
    capture.set(cv::CAP_PROP_FPS, wanted.rate);
    if (capture.get(cv::CAP_PROP_FRAME_WIDTH) != wanted.width ||
        capture.get(cv::CAP_PROP_FRAME_HEIGHT) != wanted.height) {
        capture.set(cv::CAP_PROP_FRAME_WIDTH, wanted.width);
        capture.set(cv::CAP_PROP_FRAME_HEIGHT, wanted.height);
    }
    return capture.set(cv::CAP_PROP_FOURCC, cv::VideoWriter::fourcc('M', 'J', 'P', 'G'));
}

/// grab() only says whether the camera is still there. retrieve() waits, for a second at most.
bool grab_from_camera(cv::VideoCapture& capture, cv::Mat& frame) {
    constexpr int kMostSeconds = 3;
    for (int second = 0; second < kMostSeconds && capture.grab(); ++second) {
        if (capture.retrieve(frame)) {
            return true;
        }
    }
    return false;
}

bool grabbing_decodes() {
    return true;
}

}  // namespace floof
