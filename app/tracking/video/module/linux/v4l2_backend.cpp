#include "tracking/video/module/camera_backend.h"

namespace floof {

bool start_camera(cv::VideoCapture& capture, const std::string& address, const CameraMode& wanted) {
    if (!capture.open(address, cv::CAP_V4L2)) {
        return false;
    }
    capture.set(cv::CAP_PROP_FOURCC, cv::VideoWriter::fourcc('M', 'J', 'P', 'G'));
    capture.set(cv::CAP_PROP_FRAME_WIDTH, wanted.width);
    capture.set(cv::CAP_PROP_FRAME_HEIGHT, wanted.height);
    capture.set(cv::CAP_PROP_FPS, wanted.rate);
    capture.set(cv::CAP_PROP_BUFFERSIZE, 3);
    return capture.isOpened();
}

bool grab_from_camera(cv::VideoCapture& capture, cv::Mat& /*frame*/) {
    return capture.grab();
}

bool grabbing_decodes() {
    return false;
}

}  // namespace floof
