#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "avatar/mesh.h"

namespace floof {

inline std::span<const Influence> influences_of(const Mesh& mesh, const Vertex& vertex) {
    return std::span(mesh.influences).subspan(vertex.first_influence, vertex.influence_count);
}

/// For each point, the index of the one that stands for all the points at its position, give or take rounding.
std::vector<std::uint32_t> weld_points(std::span<const glm::vec3> points);

/// The inverse of a list of keys: where in the list each key occurs.
class Occurrences {
public:
    /// Every key must be below `key_count`.
    Occurrences(std::span<const std::uint32_t> keys, std::size_t key_count) { assign(keys, key_count); }
    Occurrences() = default;

    /// Starts again, in the memory that it has.
    void assign(std::span<const std::uint32_t> keys, std::size_t key_count);

    /// All the places, by rising key.
    std::span<const std::uint32_t> in_order() const { return places_; }

    /// In rising order.
    std::span<const std::uint32_t> of(std::uint32_t key) const {
        return std::span(places_).subspan(starts_[key], starts_[key + 1] - starts_[key]);
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> places_;
};

/// Replaces vertex i by a copy of vertex `sources[i]`, with its influences and morphs. Indices are left to the caller.
void gather_vertices(Mesh& mesh, std::span<const std::uint32_t> sources);

}  // namespace floof
