#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "support/ffmpeg.h"
#include "support/folders.h"
#include "support/scoped_variable.h"
#include "tracking/face_source.h"
#include "tracking/video/picture.h"

namespace floof::test {

/// A picture to draw on.
class Canvas {
public:
    using Rgb = glm::ivec3;

    Canvas(int width, int height, Rgb colour) : width_(width), height_(height), bytes_(width * height * 3) {
        paint([](glm::vec2) { return true; }, colour);
    }

    /// Colours the pixels whose centres `inside` takes.
    void paint(const std::function<bool(glm::vec2)>& inside, Rgb colour) {
        for (int at = 0; at < width_ * height_; ++at) {
            if (inside(glm::vec2(glm::ivec2(at % width_, at / width_)) + 0.5F)) {
                for (int channel = 0; channel < 3; ++channel) {
                    bytes_[at * 3 + channel] = static_cast<std::uint8_t>(colour[2 - channel]);
                }
            }
        }
    }

    Picture picture() const { return {bytes_.data(), width_, height_, static_cast<std::size_t>(width_) * 3}; }

private:
    int width_;
    int height_;
    std::vector<std::uint8_t> bytes_;
};

inline std::vector<FaceFrame> read_all(FaceSource& source, std::size_t most = 10000) {
    std::vector<FaceFrame> faces;
    for (std::optional<FaceFrame> face; faces.size() < most && (face = source.next());) {
        faces.push_back(std::move(*face));
    }
    return faces;
}

inline float highest(const std::vector<FaceFrame>& faces, Shape shape) {
    float weight = 0;
    for (const FaceFrame& face : faces) {
        weight = std::max(weight, face.shapes[shape]);
    }
    return weight;
}

}  // namespace floof::test
