#pragma once

#include <cstddef>
#include <cstdint>

namespace floof {

/// A view of a decoder's picture: 8-bit blue, green, red, top row first.
struct Picture {
    const std::uint8_t* pixels = nullptr;
    int width = 0;
    int height = 0;
    std::size_t row_bytes = 0;

    bool empty() const { return pixels == nullptr; }
    const std::uint8_t* pixel(int x, int y) const { return pixels + y * row_bytes + x * 3; }
};

}  // namespace floof
