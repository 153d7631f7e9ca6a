#pragma once

#include <algorithm>
#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

namespace floof {

/// One value for each texel, top row first.
template <typename Value>
struct Texels {
    Texels() = default;
    explicit Texels(glm::ivec2 extent, Value all = {})
        : size(extent), values(static_cast<std::size_t>(extent.x) * extent.y, all) {}

    Value& operator[](std::size_t index) { return values[index]; }
    const Value& operator[](std::size_t index) const { return values[index]; }
    Value& operator()(int x, int y) { return values[static_cast<std::size_t>(y) * size.x + x]; }
    const Value& operator()(int x, int y) const { return values[static_cast<std::size_t>(y) * size.x + x]; }
    std::size_t count() const { return values.size(); }

    /// That of the texel that holds this place, or of the nearest one.
    const Value& at(glm::vec2 place) const {
        return (*this)(std::clamp(static_cast<int>(place.x), 0, size.x - 1),
                       std::clamp(static_cast<int>(place.y), 0, size.y - 1));
    }

    glm::ivec2 size{0};
    std::vector<Value> values;
};

using Bytes = Texels<std::uint8_t>;
using Distances = Texels<float>;

/// Texels whose values are `value_of(index)`.
template <typename ValueOf>
Bytes make_bytes(glm::ivec2 size, const ValueOf& value_of) {
    Bytes bytes(size);
    for (std::size_t index = 0; index < bytes.count(); ++index) {
        bytes[index] = static_cast<std::uint8_t>(value_of(index));
    }
    return bytes;
}

/// Roughly how many texels each is from the nearest that is not 0.
Distances distance_to(const Bytes& marked);

/// The greatest value in the square of this radius round each texel.
Bytes dilated(Bytes bytes, int radius);

/// The least value in that square.
Bytes eroded(const Bytes& bytes, int radius);

}  // namespace floof
