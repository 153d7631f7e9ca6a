#pragma once

#include <memory>
#include <optional>

#include "core/image.h"

namespace floof {

/// Copies pictures from the GPU without stalling it: start one, queue the next frame, then take the first.
/// It needs the same current context as the Renderer.
class Readback {
public:
    static constexpr int kCapacity = 2;

    Readback();
    ~Readback();
    Readback(const Readback&) = delete;
    Readback& operator=(const Readback&) = delete;

    /// Starts copying Renderer::picture(). Fewer than kCapacity copies must be pending.
    void start(unsigned picture);

    int pending() const;

    /// Whether take() would return without waiting for the GPU.
    bool ready() const;

    /// What the last copy cost the GPU, once it is ready.
    std::optional<double> gpu_milliseconds() const;

    /// Waits for the oldest pending copy.
    Image take();

    /// The same, into an image whose memory is used again.
    void take(Image& image);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace floof
