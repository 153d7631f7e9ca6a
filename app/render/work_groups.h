#pragma once

#include <glm/vec4.hpp>
#include <vector>

#include "gl/program.h"
#include "render/bindings.h"

namespace floof {

/// Shares the items of many parts, such as the vertices of each surface, among the groups of one dispatch. No group
/// has items of two parts. shaders/common/work_groups.glsl reads the result.
class WorkGroups {
public:
    explicit WorkGroups(std::size_t items_in_a_group = glsl::GROUP_SIZE) : group_size_(items_in_a_group) {}

    void clear() { wanted_.clear(); }
    /// The part's items are numbered from `first` on.
    void add(std::size_t part, std::size_t count, std::size_t first = 0);
    bool empty() const { return wanted_.empty(); }

    /// Does nothing if it is empty. The caller places the barrier.
    void run(const gl::Program& program);

private:
    std::size_t group_size_;
    std::vector<glm::uvec4> wanted_;  ///< For each group: its part, its first item, and the end of the part's items.
    std::vector<glm::uvec4> uploaded_;
    gl::GrowingBuffer table_{"work groups", GL_RGBA32UI};
};

}  // namespace floof
