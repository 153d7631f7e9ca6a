// The loadable module behind Capture: the only code that uses OpenCV.
#include <cmath>
#include <opencv2/core/utils/logger.hpp>
#include <opencv2/videoio.hpp>

#include "tracking/video/capture.h"
#include "tracking/video/module/container.h"

namespace floof {
namespace {

template <typename Action>
bool succeeds(const Action& action) {
    try {
        return action();
    } catch (const std::exception&) {
        return false;
    }
}

class OpenCvCapture final : public Capture {
public:
    bool open_clip(const std::filesystem::path& absolute_path) override {
        return succeeds([&] {
            clip_ = absolute_path;
            capture_.open(ffmpeg_url(clip_), cv::CAP_FFMPEG);
            // OpenCV 4.6 turns a phone's upright clip the wrong way.
            const auto degrees = static_cast<int>(capture_.get(cv::CAP_PROP_ORIENTATION_META));
            upside_down_ = CV_VERSION_MAJOR == 4 && CV_VERSION_MINOR == 6 && degrees % 180 == 90;
            return capture_.isOpened();
        });
    }

    bool open_camera(const std::string& device, const CameraMode& wanted) override {
        return succeeds([&] {
            if (!capture_.open(device, cv::CAP_V4L2)) {
                return false;
            }
            // Wishes: the driver picks the nearest that it has. Uncompressed video is often slow over USB.
            capture_.set(cv::CAP_PROP_FOURCC, cv::VideoWriter::fourcc('M', 'J', 'P', 'G'));
            capture_.set(cv::CAP_PROP_FRAME_WIDTH, wanted.width);
            capture_.set(cv::CAP_PROP_FRAME_HEIGHT, wanted.height);
            capture_.set(cv::CAP_PROP_FPS, wanted.rate);
            capture_.set(cv::CAP_PROP_BUFFERSIZE, 3);
            return capture_.isOpened();
        });
    }

    CameraMode camera_mode() const override {
        const auto whole = [&](int property) { return static_cast<int>(std::lround(capture_.get(property))); };
        return {whole(cv::CAP_PROP_FRAME_WIDTH), whole(cv::CAP_PROP_FRAME_HEIGHT), whole(cv::CAP_PROP_FPS)};
    }

    bool grab() override {
        return succeeds([&] { return capture_.grab(); });
    }

    Picture decode() override {
        if (!succeeds([&] { return capture_.retrieve(frame_); }) || frame_.type() != CV_8UC3) {
            return {};
        }
        if (upside_down_) {
            cv::flip(frame_, frame_, -1);
        }
        return {frame_.data, frame_.cols, frame_.rows, frame_.step};
    }

    double frame_rate() const override { return capture_.get(cv::CAP_PROP_FPS); }
    double frame_count() const override { return capture_.get(cv::CAP_PROP_FRAME_COUNT); }
    double seconds() const override { return capture_.get(cv::CAP_PROP_POS_MSEC) / 1000; }

    bool is_cut_short() const override {
        return succeeds([&] { return container_is_cut_short(clip_); });
    }

    bool ends_within_a_packet() const override { return container_ends_within_a_packet(clip_); }
    std::vector<double> opening_times() const override { return container_opening_times(clip_); }

private:
    std::filesystem::path clip_;
    cv::VideoCapture capture_;
    cv::Mat frame_;
    bool upside_down_ = false;
};

}  // namespace
}  // namespace floof

floof::Capture* floof_new_capture() {
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
    cv::setNumThreads(0);
    return new floof::OpenCvCapture;
}
