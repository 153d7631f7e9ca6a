#include "render/draw_sort.h"

#include <utility>

#include "gl/commands.h"
#include "render/memory_use.h"

namespace floof {
namespace {

constexpr std::size_t kCommandBytes = 5 * sizeof(GLuint);

}  // namespace

void DrawSort::request_programs(ShaderLibrary& shaders) {
    for (const auto& [program, file] : {std::pair{&count_program_, "sort/count.comp"},
                                        {&sum_program_, "sort/sum.comp"},
                                        {&place_program_, "sort/place.comp"},
                                        {&gather_program_, "sort/gather.comp"}}) {
        *program = shaders.request({file});
    }
}

void DrawSort::clear() {
    wanted_.lists.clear();
    wanted_.draws.clear();
    sizes_ = {};
    for (WorkGroups* groups : {&chunk_groups_, &bucket_groups_, &list_groups_}) {
        groups->clear();
    }
}

DrawSort::List DrawSort::add(const Items& items, std::span<const glm::vec4> draws) {
    const List list{static_cast<int>(sizes_.keys), wanted_.draws.size()};
    const std::size_t chunks = (items.count + glsl::SORT_CHUNK - 1) / glsl::SORT_CHUNK;
    chunk_groups_.add(wanted_.lists.size(), items.count);
    bucket_groups_.add(wanted_.lists.size(), items.buckets);
    list_groups_.add(wanted_.lists.size(), 1);
    wanted_.lists.push_back({.first_key = sizes_.keys,
                             .buckets = static_cast<std::uint32_t>(items.buckets),
                             .first_tally = sizes_.tallies,
                             .first_total = sizes_.totals,
                             .chunks = static_cast<std::uint32_t>(chunks),
                             .quads = static_cast<std::uint32_t>(items.quads),
                             .first_index = sizes_.indices,
                             .first_draw = static_cast<std::uint32_t>(list.first_draw),
                             .draw_count = static_cast<std::uint32_t>(draws.size())});
    wanted_.draws.insert(wanted_.draws.end(), draws.begin(), draws.end());
    sizes_.keys += items.count;
    sizes_.tallies += chunks * items.buckets;
    sizes_.totals += items.buckets;
    sizes_.indices += items.count * (items.quads > 0 ? 6 * items.quads : 3);
    return list;
}

DrawSort::List DrawSort::add(const Items& items) {
    const glm::vec4 all(0, 0, 0, items.buckets);
    return add(items, {&all, 1});
}

void DrawSort::upload() {
    const auto make_room = std::exchange(trims_, false) ? &gl::GrowingBuffer::fit : &gl::GrowingBuffer::reserve;
    (keys_.*make_room)(sizes_.keys * sizeof(glm::uvec2));
    (tallies_.*make_room)(sizes_.tallies * sizeof(GLuint));
    (indices_.*make_room)(sizes_.indices * sizeof(GLuint));
    if (wanted_ != uploaded_) {
        uploaded_ = wanted_;
        totals_.reserve(sizes_.totals * sizeof(GLuint));
        commands_.reserve(uploaded_.draws.size() * kCommandBytes);
        lists_.reserve(bytes_of(uploaded_.lists));
        lists_.write(uploaded_.lists);
        draws_.reserve(bytes_of(uploaded_.draws));
        draws_.write(uploaded_.draws);
    }
}

void DrawSort::run() {
    if (wanted_.lists.empty()) {
        return;
    }
    lists_.bind_for_reading(glsl::SORT_LISTS_UNIT);
    keys_.bind_for_reading(glsl::SORT_KEYS_UNIT);
    draws_.bind_for_reading(glsl::SORT_DRAWS_UNIT);
    tallies_.bind_for_updating(glsl::SORT_TALLIES_IMAGE);
    totals_.bind_for_updating(glsl::SORT_TOTALS_IMAGE);
    gl::barrier();
    chunk_groups_.run(*count_program_);
    gl::barrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    bucket_groups_.run(*sum_program_);
    gl::barrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    commands_.bind_for_writing(glsl::SORT_OUTPUT_IMAGE);
    list_groups_.run(*place_program_);
    gl::barrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    indices_.bind_for_writing(glsl::SORT_OUTPUT_IMAGE);
    chunk_groups_.run(*gather_program_);
    gl::barrier(GL_ELEMENT_ARRAY_BARRIER_BIT | GL_COMMAND_BARRIER_BIT);
}

void DrawSort::draw(std::size_t first_draw, std::size_t count) const {
    if (count == 0) {
        return;  // Some drivers take that for an error.
    }
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commands_.id());
    const auto* offset =
        reinterpret_cast<const void*>(first_draw * kCommandBytes);  // NOLINT(performance-no-int-to-ptr)
    glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, offset, static_cast<GLsizei>(count), 0);
}

}  // namespace floof
