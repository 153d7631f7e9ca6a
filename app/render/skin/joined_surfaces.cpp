#include "render/skin/joined_surfaces.h"

#include <utility>

#include "render/memory_use.h"

namespace floof {
namespace {

constexpr std::size_t kPosedVec4s = 4;
constexpr std::size_t kLightVec4s = 3;
constexpr std::size_t kViewVec4s = 3;

}  // namespace

JoinedSurfaces::JoinedSurfaces(std::size_t surfaces)
    : members_(surfaces),
      records_(surfaces),
      records_buffer_(gl::Buffer::writable("surface records", bytes_of(records_)), GL_RGBA32UI) {
    static_assert(sizeof(Record) == glsl::RECORD_TEXELS * sizeof(glm::vec4) &&
                  offsetof(Record, shell) == glsl::FIRST_SHELL_TEXEL * sizeof(glm::vec4));
}

void JoinedSurfaces::set_geometry(std::size_t surface, std::shared_ptr<const SurfaceGeometry> geometry) {
    needs_layout_ = needs_layout_ || geometry != members_[surface].geometry;
    members_[surface].geometry = std::move(geometry);
}

void JoinedSurfaces::update() {
    if (std::exchange(needs_layout_, false)) {
        lay_out();
    }
    for (Member& member : members_) {
        const SurfaceGeometry& geometry = *member.geometry;
        if (member.copied_groom != geometry.groom) {
            member.copied_groom = geometry.groom;
            bind_vertices.copy(geometry.bind_vertices, geometry.vertex_count() * kBindVertexBytes,
                               member.place.first_vertex * kBindVertexBytes);
        }
    }
}

void JoinedSurfaces::lay_out() {
    ++layout_;
    end_ = {};
    for (Member& member : members_) {
        const SurfaceGeometry& geometry = *member.geometry;
        member.place = end_;
        member.copied_groom.reset();
        end_.first_vertex += static_cast<int>(geometry.all_vertex_count());
        end_.first_index += static_cast<int>(geometry.coat.indices.size() + geometry.other_indices().size());
        end_.first_neighbour += static_cast<int>(bytes_of(geometry.neighbours) / sizeof(GLuint));
        end_.first_wedge += static_cast<int>(bytes_of(geometry.wedges) / sizeof(Wedge));
    }
    bind_vertices.fit(vertex_count() * kBindVertexBytes);
    fixed_.fit(vertex_count() * kFixedBytes);
    indices_.fit(end_.first_index * sizeof(GLuint));
    neighbours_.fit(end_.first_neighbour * sizeof(GLuint));
    wedges.fit(end_.first_wedge * sizeof(Wedge));
    posed.fit(vertex_count() * kPosedVec4s * sizeof(glm::vec4));
    triangle_facing.fit(end_.first_index / 3 * sizeof(glm::vec4));
    views.fit(vertex_count() * kViewVec4s * sizeof(glm::vec4));
    lights.fit(vertex_count() * kLightVec4s * sizeof(glm::vec4));
    for (const auto& [geometry, groom, place] : members_) {
        const std::size_t first_index = place.first_index * sizeof(GLuint);
        indices_.copy(geometry->indices, bytes_of(geometry->coat.indices), first_index);
        indices_.copy(geometry->others, bytes_of(geometry->other_indices()),
                      first_index + bytes_of(geometry->coat.indices));
        fixed_.copy(geometry->fixed, geometry->all_vertex_count() * kFixedBytes, place.first_vertex * kFixedBytes);
        neighbours_.copy(geometry->neighbours, bytes_of(geometry->neighbours), place.first_neighbour * sizeof(GLuint));
        wedges.copy(geometry->wedges, bytes_of(geometry->wedges), place.first_wedge * sizeof(Wedge));
    }
}

void JoinedSurfaces::set_uniforms(std::size_t surface, const SurfaceUniforms& uniforms, const ShellUniforms& shell) {
    records_[surface] = {uniforms, shell};
}

void JoinedSurfaces::bind_buffers() const {
    posed.bind_for_reading(glsl::POSED_UNIT);
    fixed_.bind_for_reading(glsl::FIXED_UNIT);
    indices_.bind_for_reading(glsl::INDICES_UNIT);
    views.bind_for_reading(glsl::VIEWS_UNIT);
    triangle_facing.bind_for_reading(glsl::FACING_UNIT);
    neighbours_.bind_for_reading(glsl::NEIGHBOURS_UNIT);
    lights.bind_for_reading(glsl::LIGHTS_UNIT);
}

void JoinedSurfaces::bind_for_compute() const {
    bind_buffers();
    records_buffer_.bind_for_reading(glsl::SURFACE_RECORDS_UNIT);
}

void JoinedSurfaces::bind_uniforms(std::size_t surface) const {
    const std::size_t start = surface * sizeof(Record);
    records_buffer_.bind_uniforms(glsl::SURFACE_BLOCK, start, sizeof(SurfaceUniforms));
    records_buffer_.bind_uniforms(glsl::SHELL_BLOCK, start + offsetof(Record, shell), sizeof(ShellUniforms));
}

void JoinedSurfaces::attach(std::size_t surface, const gl::VertexArray& array) const {
    const SurfaceGeometry& geometry = *members_[surface].geometry;
    const std::size_t first = place(surface).first_vertex;
    array.add_vec4s(glsl::ROOT_ATTRIBUTE, kPosedVec4s, posed, first);
    array.add_vec4s(glsl::UV_SETS_ATTRIBUTE, kFixedBytes / sizeof(glm::vec4), geometry.fixed);
    array.add_float(glsl::COLOUR_REACH_ATTRIBUTE, geometry.colour_reaches);
    array.add_vec4s(glsl::TINT_ATTRIBUTE, 1, geometry.tints);
    array.add_vec4s(glsl::MODEL_UVS_ATTRIBUTE, 1, geometry.model_uvs);
    array.add_vec4s(glsl::LIGHT_ATTRIBUTE, kLightVec4s, lights, first);
    array.add_vec4s(glsl::FACING_ATTRIBUTE, kViewVec4s, views, first);
}

}  // namespace floof
