#include "tracking/video/capture.h"

floof::Capture* floof_new_camera_capture() {
    return floof_new_capture();
}
