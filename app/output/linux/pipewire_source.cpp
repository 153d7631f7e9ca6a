#include "output/linux/pipewire_source.h"

#include <array>
#include <chrono>
#include <cmath>
#include <cstring>
#include <numeric>
#include <span>
#include <vector>

#include "core/error.h"
#include "output/destination.h"
#include "output/pipewire_daemon.h"

namespace floof {
namespace pipewire {
namespace {

/// A POD is its body's size in bytes, its type and its body, padded to 8 bytes.
class ObjectPod {
public:
    ObjectPod(std::uint32_t object, std::uint32_t param) : words_{8, kTypeObject, object, param} {}

    ObjectPod& add(std::uint32_t key, std::uint32_t type, std::initializer_list<std::uint32_t> body) {
        words_.insert(words_.end(), {key, /*flags=*/0, static_cast<std::uint32_t>(4 * body.size()), type});
        words_.insert(words_.end(), body);
        words_.resize(words_.size() + words_.size() % 2);
        words_[0] = 4 * (words_.size() - 2);
        return *this;
    }

    ObjectPod& add_range(std::uint32_t key, std::uint32_t usual, std::uint32_t least, std::uint32_t most) {
        return add(key, kTypeChoice,
                   {kChoiceRange, /*flags=*/0, /*each value's size=*/4, kTypeInt, usual, least, most});
    }

    const void* bytes() const { return words_.data(); }

private:
    std::vector<std::uint32_t> words_;
};

ObjectPod video_format(glm::uvec2 size, double frame_rate) {
    const auto millihertz = static_cast<std::uint32_t>(std::lround(frame_rate * 1000));
    const std::uint32_t common = std::gcd(millihertz, 1000U);
    return ObjectPod(kObjectFormat, kParamEnumFormat)
        .add(kFormatMediaType, kTypeId, {kMediaVideo})
        .add(kFormatMediaSubtype, kTypeId, {kMediaRaw})
        .add(kFormatPixels, kTypeId, {kPixelsRgba})
        .add(kFormatSize, kTypeRectangle, {size.x, size.y})
        .add(kFormatFrameRate, kTypeFraction, {millihertz / common, 1000 / common});
}

/// Keeps the loop's thread out of the library's objects.
class LoopLock {
public:
    explicit LoopLock(ThreadLoop* loop) : loop_(loop) { pw_.thread_loop_lock(loop_); }
    ~LoopLock() { pw_.thread_loop_unlock(loop_); }
    LoopLock(const LoopLock&) = delete;
    LoopLock& operator=(const LoopLock&) = delete;

private:
    const Library& pw_ = library();
    ThreadLoop* loop_;
};

std::unique_ptr<ThreadLoop, StopLoop> make_loop() {
    std::unique_ptr<ThreadLoop, StopLoop> loop(library().thread_loop_new("floof-pipewire", nullptr));
    if (!loop) {
        fail("PipeWire's library cannot start ({}); run `sudo apt install pipewire`", system_cause());
    }
    return loop;
}

void stamp(const Buffer& buffer, std::uint64_t sequence) {
    // PipeWire's times are those of the monotonic clock.
    const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
    for (const Meta& meta : std::span(buffer.metas, buffer.meta_count)) {
        if (meta.type == kMetaHeader && meta.size >= sizeof(Header)) {
            *static_cast<Header*>(meta.bytes) = {.presentation_nanoseconds = now.count(), .sequence = sequence};
        }
    }
}

void fill(const Block& block, const Image& picture) {
    const bool fits = block.bytes != nullptr && block.capacity >= picture.rgba.size();
    *block.chunk = {.size = fits ? static_cast<std::uint32_t>(picture.rgba.size()) : 0, .stride = 4 * picture.width};
    if (fits) {
        std::memcpy(block.bytes, picture.rgba.data(), picture.rgba.size());
    }
}

}  // namespace

void StopLoop::operator()(ThreadLoop* loop) const {
    library().thread_loop_destroy(loop);
}

VideoSource::VideoSource(const std::string& name, glm::ivec2 size, double frame_rate)
    : size_(size), loop_(make_loop()) {
    events_.param_changed = [](void* source, std::uint32_t param, const void* pod) {
        if (param == kParamFormat && pod != nullptr) {
            static_cast<VideoSource*>(source)->describe_buffers();
        }
    };
    // OBS's PipeWire Video source lists the nodes of this class and role.
    Properties* properties =
        pw_.properties_new("media.type", "Video", "media.class", "Stream/Output/Video", "media.role", "Production",
                           "node.name", name.c_str(), "node.description", name.c_str(), nullptr);
    stream_ = pw_.stream_new_simple(pw_.thread_loop_get_loop(loop_.get()), name.c_str(), properties, &events_, this);
    const ObjectPod format = video_format(size, frame_rate);
    const void* offer = format.bytes();
    connected_ =
        stream_ != nullptr &&
        pw_.stream_connect(stream_, kDirectionOutput, kAnyTarget, kFlagDriver | kFlagMapBuffers, &offer, 1) >= 0 &&
        pw_.thread_loop_start(loop_.get()) >= 0;
}

VideoSource::~VideoSource() {
    pw_.thread_loop_stop(loop_.get());
    if (stream_ != nullptr) {
        pw_.stream_destroy(stream_);
    }
}

VideoSource::State VideoSource::state() const {
    if (!connected_) {
        return State::kLost;
    }
    const LoopLock lock(loop_.get());
    const int state = pw_.stream_get_state(stream_, nullptr);
    return state == kStateStreaming                             ? State::kStreaming
           : state == kStateError || state == kStateUnconnected ? State::kLost
                                                                : State::kWaiting;
}

void VideoSource::send(const Image& picture) {
    const LoopLock lock(loop_.get());
    if (pw_.stream_get_state(stream_, nullptr) != kStateStreaming) {
        return;
    }
    if (StreamBuffer* taken = pw_.stream_dequeue_buffer(stream_)) {
        stamp(*taken->buffer, sequence_);
        if (taken->buffer->block_count > 0) {
            fill(taken->buffer->blocks[0], picture);
        }
        pw_.stream_queue_buffer(stream_, taken);
    }
    ++sequence_;
    // Also with no picture, as buffers come back only in a cycle of the graph.
    pw_.stream_trigger_process(stream_);
}

void VideoSource::describe_buffers() {
    const std::uint32_t stride = 4 * size_.x;
    const ObjectPod buffers = ObjectPod(kObjectBuffers, kParamBuffers)
                                  .add_range(kBuffersCount, 4, 2, 16)
                                  .add(kBuffersBlocks, kTypeInt, {1})
                                  .add(kBuffersSize, kTypeInt, {stride * size_.y})
                                  .add(kBuffersStride, kTypeInt, {stride});
    const ObjectPod header = ObjectPod(kObjectMeta, kParamMeta)
                                 .add(kMetaType, kTypeId, {kMetaHeader})
                                 .add(kMetaSize, kTypeInt, {sizeof(Header)});
    std::array pods = {buffers.bytes(), header.bytes()};
    pw_.stream_update_params(stream_, pods.data(), pods.size());
}

}  // namespace pipewire

std::string check_pipewire_daemon() {
    const pipewire::Library& pw = pipewire::library();
    const auto loop = pipewire::make_loop();
    const std::unique_ptr<pipewire::Context, void (*)(pipewire::Context*)> context(
        pw.context_new(pw.thread_loop_get_loop(loop.get()), nullptr, 0), pw.context_destroy);
    if (!context) {
        fail("PipeWire is not set up ({}); run `sudo apt install pipewire`", system_cause());
    }
    if (pw.context_connect(context.get(), nullptr, 0) == nullptr) {
        fail("PipeWire is not running; start it with `systemctl --user start pipewire`");
    }
    return pw.get_library_version();
}

}  // namespace floof
