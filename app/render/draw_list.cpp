#include "render/draw_list.h"

namespace floof {
namespace {

constexpr std::size_t kCommandBytes = 5 * sizeof(GLuint);

}  // namespace

DrawList::DrawList(std::size_t items, std::size_t indices_per_item)
    : buckets("buckets", items * sizeof(GLuint)),
      gathered("gathered indices", items * indices_per_item * sizeof(GLuint)),
      draws(gl::Buffer::writable("draws", kMostDraws * sizeof(glm::vec4))),
      commands_("draw commands", kMostDraws * kCommandBytes),
      items_(items) {}

void DrawList::set_draws(const std::vector<glm::vec4>& list) {
    if (list != current_draws_) {
        current_draws_ = list;
        draws.write(list);
    }
}

void DrawList::gather(const gl::Object& program, const gl::Buffer& item_indices) const {
    item_indices.bind_storage(2);
    buckets.bind_storage(3);
    draws.bind_storage(4);
    commands_.bind_storage(5);
    gathered.bind_storage(6);
    glUseProgram(program.id());
    glUniform1ui(0, items_);
    glUniform1ui(1, current_draws_.size());
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    glDispatchCompute(1, 1, 1);
}

void DrawList::draw(std::size_t first, std::size_t count) const {
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commands_.id());
    const auto* offset = reinterpret_cast<const void*>(first * kCommandBytes);  // NOLINT(performance-no-int-to-ptr)
    glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, offset, static_cast<GLsizei>(count), 0);
}

}  // namespace floof
