#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <string>

#include "core/image.h"
#include "output/linux/pipewire_abi.h"

namespace floof::pipewire {

struct StopLoop {
    void operator()(ThreadLoop* loop) const;
};

/// A node that offers RGBA video of one size, with its own connection to the daemon. Use it from one thread at a time.
class VideoSource {
public:
    enum class State { kLost, kWaiting, kStreaming };

    /// It is lost from the start if the daemon is not there.
    VideoSource(const std::string& name, glm::ivec2 size, double frame_rate);
    ~VideoSource();
    VideoSource(const VideoSource&) = delete;
    VideoSource& operator=(const VideoSource&) = delete;

    glm::ivec2 size() const { return size_; }
    State state() const;

    /// The picture is of size(). It never waits: a picture is left out while consumers hold all the buffers.
    void send(const Image& picture);

private:
    void describe_buffers();

    const Library& pw_ = library();
    const glm::ivec2 size_;
    StreamEvents events_;
    std::unique_ptr<ThreadLoop, StopLoop> loop_;
    Stream* stream_ = nullptr;
    bool connected_ = false;
    std::uint64_t sequence_ = 0;
};

}  // namespace floof::pipewire
