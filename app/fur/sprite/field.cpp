#include "fur/sprite/field.h"

#include <array>
#include <numbers>

namespace floof {
namespace {

/// One half of a chamfer transform. `step` is 1 to go down and right, or -1 to come back.
void sweep(Distances& distances, int step) {
    constexpr float kDiagonal = std::numbers::sqrt2_v<float>;
    const glm::ivec2 size = distances.size;
    const glm::ivec2 start = step > 0 ? glm::ivec2(0) : size - 1;
    for (int y = start.y; y >= 0 && y < size.y; y += step) {
        float* row = &distances(0, y);
        const float* before = &distances(0, y == start.y ? y : y - step);
        float last = row[start.x];
        for (int x = start.x; x >= 0 && x < size.x; x += step) {
            const float diagonal = std::min(before[std::max(x - 1, 0)], before[std::min(x + 1, size.x - 1)]);
            last = row[x] = std::min(std::min({row[x], before[x] + 1, diagonal + kDiagonal}), last + 1);
        }
    }
}

/// In blocks of a fixed size, which compilers turn into vector instructions.
void raise_to(std::uint8_t* values, const std::uint8_t* others, std::size_t count) {
    std::array<std::uint8_t, 32> block{};
    std::size_t at = 0;
    for (; at + block.size() <= count; at += block.size()) {
        std::copy_n(others + at, block.size(), block.begin());
        for (std::size_t lane = 0; lane < block.size(); ++lane) {
            values[at + lane] = std::max(values[at + lane], block[lane]);
        }
    }
    for (; at < count; ++at) {
        values[at] = std::max(values[at], others[at]);
    }
}

/// Raises each of a run of values to those `shift` places to either side.
void spread(std::uint8_t* values, const std::uint8_t* old, std::size_t count, std::size_t shift) {
    if (shift < count) {
        raise_to(values, old + shift, count - shift);
        raise_to(values + shift, old, count - shift);
    }
}

Bytes inverted(const Bytes& bytes) {
    return make_bytes(bytes.size, [&](std::size_t at) { return 255 - bytes[at]; });
}

}  // namespace

Distances distance_to(const Bytes& marked) {
    constexpr float kFar = 1e5F;
    Distances distances(marked.size);
    std::ranges::transform(marked.values, distances.values.begin(),
                           [](std::uint8_t mark) { return mark != 0 ? 0 : kFar; });
    sweep(distances, 1);
    sweep(distances, -1);
    return distances;
}

Bytes dilated(Bytes bytes, int radius) {
    for (int reached = 0; reached < radius;) {
        const int shift = std::min(reached + 1, radius - reached);
        Bytes old = bytes;
        for (int y = 0; y < bytes.size.y; ++y) {
            spread(&bytes(0, y), &old(0, y), bytes.size.x, shift);
        }
        old = bytes;
        spread(bytes.values.data(), old.values.data(), bytes.count(), static_cast<std::size_t>(shift) * bytes.size.x);
        reached += shift;
    }
    return bytes;
}

Bytes eroded(const Bytes& bytes, int radius) {
    return inverted(dilated(inverted(bytes), radius));
}

}  // namespace floof
