#include "render/work_groups.h"

#include <algorithm>
#include <span>

#include "gl/commands.h"
#include "render/memory_use.h"

namespace floof {

void WorkGroups::add(std::size_t part, std::size_t count, std::size_t first) {
    for (std::size_t item = first; item < first + count; item += group_size_) {
        wanted_.emplace_back(part, item, first + count, 0);
    }
}

void WorkGroups::run(const gl::Program& program) {
    constexpr std::size_t kMostGroups = 65'535;  // What every driver takes in one dispatch.
    for (std::size_t first = 0; first < wanted_.size(); first += kMostGroups) {
        const std::span batch = std::span(wanted_).subspan(first, std::min(kMostGroups, wanted_.size() - first));
        if (!std::ranges::equal(batch, uploaded_)) {
            uploaded_.assign(batch.begin(), batch.end());
            table_.reserve(bytes_of(uploaded_));
            table_.write(uploaded_);
        }
        table_.bind_for_reading(glsl::WORK_GROUPS_UNIT);
        program.use();
        gl::dispatch(uploaded_.size());
    }
}

}  // namespace floof
