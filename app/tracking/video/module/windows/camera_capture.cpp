// Reads a DirectShow camera with FFmpeg. OpenCV 4.6 starts one again for each setting, and cannot read OBS's.
extern "C" {
#include <libavcodec/avcodec.h>
#include <libavdevice/avdevice.h>
#include <libswscale/swscale.h>
}

#include <chrono>
#include <cmath>
#include <condition_variable>
#include <future>
#include <thread>

#include "tracking/video/capture.h"

namespace floof {
namespace {

/// FFmpeg's functions for freeing an object take the address of the pointer.
template <typename Type, void (*kFree)(Type**)>
struct FreeByAddress {
    void operator()(Type* object) const { kFree(&object); }
};

template <typename Type, void (*kFree)(Type**)>
using Owned = std::unique_ptr<Type, FreeByAddress<Type, kFree>>;

class DirectShowCapture final : public Capture {
public:
    bool open_clip(const std::filesystem::path& /*absolute_path*/) override { return false; }

    /// FFmpeg starts COM on the thread that opens a camera, and stops it on the one that closes it. Ours are opened and
    /// closed on different threads, so a thread of its own does both.
    bool open_camera(const std::string& device, const CameraMode& wanted) override {
        std::promise<bool> started;
        std::future<bool> has_started = started.get_future();
        owner_ = std::jthread([this, device, wanted, result = std::move(started)](const std::stop_token& stop) mutable {
            result.set_value(start_nearest(device, wanted));
            std::mutex mutex;
            std::unique_lock lock(mutex);
            std::condition_variable_any().wait(lock, stop, [] { return false; });
            camera_.reset();
        });
        return has_started.get();
    }

    CameraMode camera_mode() const override {
        return {stream().codecpar->width, stream().codecpar->height, static_cast<int>(std::lround(frame_rate()))};
    }

    bool grab() override {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(3);
        int result = 0;
        av_packet_unref(packet_.get());
        while ((result = av_read_frame(camera_.get(), packet_.get())) == AVERROR(EAGAIN) &&
               std::chrono::steady_clock::now() < deadline) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        // A reader that is slower than the camera would otherwise fall ever further behind.
        while (result >= 0 && av_read_frame(camera_.get(), newer_.get()) >= 0) {
            packet_.swap(newer_);
            av_packet_unref(newer_.get());
        }
        return result >= 0;
    }

    Picture decode() override {
        if (avcodec_send_packet(decoder_.get(), packet_.get()) < 0 ||
            avcodec_receive_frame(decoder_.get(), frame_.get()) < 0) {
            return {};
        }
        const int width = frame_->width;
        const int height = frame_->height;
        converter_.reset(sws_getCachedContext(converter_.release(), width, height,
                                              static_cast<AVPixelFormat>(frame_->format), width, height,
                                              AV_PIX_FMT_BGR24, SWS_BILINEAR, nullptr, nullptr, nullptr));
        av_frame_unref(bgr_.get());
        if (!converter_ || sws_scale_frame(converter_.get(), bgr_.get(), frame_.get()) < 0) {
            return {};
        }
        return {bgr_->data[0], width, height, static_cast<std::size_t>(bgr_->linesize[0])};
    }

    /// Not every driver states it.
    double frame_rate() const override {
        const AVRational stated = stream().avg_frame_rate;
        return stated.num > 0 && stated.den > 0 ? av_q2d(stated) : asked_rate_;
    }

    double frame_count() const override { return 0; }
    double seconds() const override { return 0; }  // DirectShow's clock is not ours.

private:
    const AVStream& stream() const { return *camera_->streams[0]; }

    /// FFmpeg takes a mode only if the camera lists it exactly, and 29.97 is not 30. A width of 0 leaves all to the
    /// camera. Uncompressed video is often slow over USB, so MJPEG comes first.
    bool start_nearest(const std::string& device, const CameraMode& wanted) {
        for (const int rate : {wanted.rate, 0}) {
            for (const AVCodecID codec : {AV_CODEC_ID_MJPEG, AV_CODEC_ID_NONE}) {
                if (start(device, {wanted.width, wanted.height, rate}, codec)) {
                    return true;
                }
            }
        }
        return start(device, {0, 0, 0}, AV_CODEC_ID_NONE);
    }

    bool start(const std::string& device, const CameraMode& mode, AVCodecID codec) {
        camera_.reset();
        asked_rate_ = mode.rate > 0 ? mode.rate : CameraMode().rate;
        AVDictionary* options = nullptr;
        av_dict_set(&options, "rtbufsize", "64M", 0);
        if (mode.width > 0) {
            av_dict_set(&options, "video_size",
                        (std::to_string(mode.width) + 'x' + std::to_string(mode.height)).c_str(), 0);
        }
        if (mode.rate > 0) {
            av_dict_set_int(&options, "framerate", mode.rate, 0);
        }
        AVFormatContext* opened = avformat_alloc_context();
        if (opened != nullptr) {
            opened->flags |= AVFMT_FLAG_NONBLOCK;
            opened->video_codec_id = codec;
            avformat_open_input(&opened, ("video=" + device).c_str(), av_find_input_format("dshow"), &options);
        }
        av_dict_free(&options);
        camera_.reset(opened);
        return camera_ && camera_->nb_streams > 0 && start_decoder();
    }

    bool start_decoder() {
        const AVCodec* codec = avcodec_find_decoder(stream().codecpar->codec_id);
        decoder_.reset(avcodec_alloc_context3(codec));
        return codec != nullptr && decoder_ && avcodec_parameters_to_context(decoder_.get(), stream().codecpar) >= 0 &&
               avcodec_open2(decoder_.get(), codec, nullptr) >= 0;
    }

    int asked_rate_ = 0;
    Owned<AVFormatContext, avformat_close_input> camera_;
    Owned<AVCodecContext, avcodec_free_context> decoder_;
    Owned<AVPacket, av_packet_free> packet_{av_packet_alloc()};
    Owned<AVPacket, av_packet_free> newer_{av_packet_alloc()};
    Owned<AVFrame, av_frame_free> frame_{av_frame_alloc()};
    Owned<AVFrame, av_frame_free> bgr_{av_frame_alloc()};
    std::unique_ptr<SwsContext, decltype(&sws_freeContext)> converter_{nullptr, sws_freeContext};
    std::jthread owner_;
};

}  // namespace
}  // namespace floof

floof::Capture* floof_new_camera_capture() {
    [[maybe_unused]] static const bool is_ready = [] {
        av_log_set_level(AV_LOG_QUIET);
        avdevice_register_all();
        return true;
    }();
    return new floof::DirectShowCapture;
}
