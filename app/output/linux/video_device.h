#pragma once

#include <sys/types.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include "output/frame_sink.h"
#include "output/loopback_state.h"
#include "output/sink_spec.h"

namespace floof {

/// The system calls on an open V4L2 device. As they do, each gives -1 and sets errno when it fails.
class VideoDevice {
public:
    virtual ~VideoDevice() = default;

    virtual int control(unsigned long request, void* argument) = 0;
    virtual ssize_t write(std::span<const std::uint8_t> picture) = 0;
};

/// Null, with errno set, if it cannot be opened.
std::unique_ptr<VideoDevice> open_video_device(const std::string& path);

using VideoDeviceOpener = std::function<std::unique_ptr<VideoDevice>(const std::string& path)>;

/// The virtual camera, on the spec's device, or else on the first of `loopback`'s that takes pictures.
std::unique_ptr<FrameSink> open_virtual_camera(const SinkSpec& spec, const SinkContext& context,
                                               const LoopbackState& loopback, const VideoDeviceOpener& open_device);

}  // namespace floof
