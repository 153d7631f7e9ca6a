#pragma once

#include <glm/vec2.hpp>
#include <span>

#include "core/image.h"
#include "output/descriptor.h"

namespace floof {

/// Writes raw RGBA pictures and float sound to a pipe as live Matroska (RFC 9559), which states the size and each
/// frame's time, so a reader needs no settings. Each call is false if the reader has gone.
class MatroskaWriter {
public:
    MatroskaWriter(const Descriptor& pipe, const Patience& patience) : pipe_(pipe), patience_(patience) {}

    /// With no channels there is no sound track.
    bool begin(glm::ivec2 size, double frame_rate, int channels = 0) const;

    bool picture(const Image& image, double seconds) const;

    /// Interleaved, at kSampleRate.
    bool sound(std::span<const float> samples, double seconds) const;

private:
    bool block(int track, std::span<const std::byte> payload, double seconds) const;

    const Descriptor& pipe_;
    const Patience& patience_;
};

}  // namespace floof
