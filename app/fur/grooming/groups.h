#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace floof {

/// Numbered things, joined into groups (union-find).
class Groups {
public:
    explicit Groups(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    /// The member that stands for the group.
    std::uint32_t of(std::uint32_t member) {
        while (parents_[member] != member) {
            member = parents_[member] = parents_[parents_[member]];
        }
        return member;
    }

    void join(std::uint32_t one, std::uint32_t other) { parents_[of(other)] = of(one); }

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace floof
