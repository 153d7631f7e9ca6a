// The geometry file is a protocol buffer, of which four fields are needed.
#include <algorithm>
#include <cstdint>
#include <cstring>

#include "tracking/face/head_pose.h"

namespace floof {
namespace {

void require_geometry(bool holds) {
    inference::require(holds, "its face geometry is damaged");
}

struct Field {
    std::uint64_t number = 0;
    std::uint64_t integer = 0;
    std::string_view bytes;

    float as_float() const {
        float value = 0;
        require_geometry(bytes.size() == sizeof value);
        std::memcpy(&value, bytes.data(), sizeof value);
        require_geometry(std::abs(value) < 1e4F);
        return value;
    }
};

std::string_view take_bytes(std::string_view& message, std::uint64_t count) {
    require_geometry(count <= message.size());
    const std::string_view taken = message.substr(0, count);
    message.remove_prefix(count);
    return taken;
}

std::uint64_t take_varint(std::string_view& message) {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        require_geometry(shift < 64);
        const auto byte = static_cast<std::uint8_t>(take_bytes(message, 1)[0]);
        value |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) {
            return value;
        }
    }
}

template <typename Visit>
void for_each_field(std::string_view message, const Visit& visit) {
    enum WireType { kVarint = 0, kEightBytes = 1, kSized = 2, kFourBytes = 5 };
    while (!message.empty()) {
        const std::uint64_t key = take_varint(message);
        const std::uint64_t type = key & 7U;
        Field field{.number = key >> 3U};
        if (type == kVarint) {
            field.integer = take_varint(message);
        } else {
            require_geometry(type == kEightBytes || type == kSized || type == kFourBytes);
            const std::uint64_t size = type == kSized ? take_varint(message) : type == kFourBytes ? 4 : 8;
            field.bytes = take_bytes(message, size);
        }
        visit(field);
    }
}

/// The mesh's field 3 repeats x, y, z, u, v.
std::vector<glm::vec3> read_points(std::string_view mesh) {
    constexpr std::size_t kStride = 5;
    std::vector<float> values;
    for_each_field(mesh, [&](const Field& field) {
        if (field.number == 3) {
            values.push_back(field.as_float());
        }
    });
    require_geometry(values.size() == kMeshPoints * kStride);
    std::vector<glm::vec3> points;
    for (std::size_t at = 0; at < values.size(); at += kStride) {
        points.emplace_back(values[at], values[at + 1], values[at + 2]);
    }
    return points;
}

void read_weight(std::string_view entry, std::vector<float>& weights) {
    std::uint64_t point = 0;
    float weight = 0;
    for_each_field(entry, [&](const Field& field) {
        point = field.number == 1 ? field.integer : point;
        weight = field.number == 2 ? field.as_float() : weight;
    });
    require_geometry(point < weights.size() && weight >= 0);
    weights[point] = weight;
}

}  // namespace

CanonicalFace read_canonical_face(std::string_view bytes) {
    CanonicalFace face{.weights = std::vector<float>(kMeshPoints)};
    for_each_field(bytes, [&](const Field& field) {
        if (field.number == 1) {
            face.points = read_points(field.bytes);
        } else if (field.number == 2) {
            read_weight(field.bytes, face.weights);
        }
    });
    require_geometry(!face.points.empty() &&
                     std::ranges::count_if(face.weights, [](float weight) { return weight > 0; }) >= 4);
    return face;
}

}  // namespace floof
