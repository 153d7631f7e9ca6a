#include "render/skin/blended_surfaces.h"

#include <algorithm>
#include <glm/gtc/matrix_access.hpp>

#include "gl/stencil_function_scope.h"

namespace floof {
namespace {

constexpr float kSolidAlpha = 0.99F;  // SOLID_ALPHA in shaders/common/appearance.glsl.
constexpr std::size_t kMostDrawsOfASurface = 32;

/// What the solid parts of a queue leave in the stencil. `rank` counts the queues from 0.
GLint stencil_mark(std::size_t rank) {
    constexpr std::size_t kLargest = 255;
    return static_cast<GLint>(std::min(rank, kLargest));
}

void write_colour(bool on) {
    const GLboolean mask = on ? GL_TRUE : GL_FALSE;
    glColorMask(mask, mask, mask, mask);
}

}  // namespace

bool BlendedSurfaces::Entry::has_solid_parts() const {
    return !surface->look().hidden && surface->look().appearance.base_colour.a >= kSolidAlpha;
}

bool BlendedSurfaces::Entry::has_see_through_parts() const {
    const float alpha = surface->look().appearance.base_colour.a;
    return !surface->look().hidden && alpha > 0 &&
           (alpha * surface->textures().least_alpha < kSolidAlpha || surface->geometry().groom->tinted);
}

BlendedSurfaces::BlendedSurfaces(std::span<const GpuSurface> surfaces) {
    std::vector<const GpuSurface*> blended;
    for (const GpuSurface& surface : surfaces) {
        if (surface.own_appearance().alpha_mode == AlphaMode::kBlend) {
            blended.push_back(&surface);
        }
    }
    std::ranges::stable_sort(blended, {}, &GpuSurface::render_queue);
    for (const GpuSurface* surface : blended) {
        const SurfaceSource& source = surface->source();
        const Appearance& own = surface->own_appearance();
        entries_.push_back({surface,
                            {entries_.size(), source},
                            gl::Buffer::writable("sorted indices", source.indices.size() * sizeof(std::uint32_t)),
                            own.render_queue,
                            own.writes_depth});
        if (queues_.empty() || queues_.back() != own.render_queue) {
            queues_.push_back(own.render_queue);
        }
    }
}

SkinSamples::Needs BlendedSurfaces::needs(const FrameSettings& settings) const {
    const auto hides = [&](const Entry& entry) { return entry.writes_depth && entry.queue < queues_.back(); };
    const bool ahead = (settings.live || settings.warms_up) && !entries_.empty();
    return {.overlay = ahead || std::ranges::any_of(entries_, &Entry::in_overlay),
            .saved_depth = std::ranges::any_of(entries_, hides)};
}

/// Bare surfaces blend under the overlay, so their indices run from near to far.
void BlendedSurfaces::sort(const RenderFrame& frame) {
    const glm::vec3 forward = glm::row(frame.view_projection, 3);
    for (Entry& entry : entries_) {
        if (!entry.has_see_through_parts()) {
            continue;
        }
        entry.order.sort(entry.surface->source(), frame.joints, frame.pose.morph_weights, frame.settings.camera.eye,
                         forward);
        entry.is_skipped = !frame.settings.warms_up && entry.order.is_collapsed();
        const std::vector<std::uint32_t>& triangles = entry.order.triangles();
        const std::vector<std::uint32_t>& corners = entry.surface->geometry().coat.indices;
        indices_.resize(corners.size());
        for (std::size_t place = 0; place < triangles.size(); ++place) {
            const std::size_t drawn = entry.furred() ? place : triangles.size() - 1 - place;
            std::copy_n(&corners[3 * triangles[place]], 3, &indices_[3 * drawn]);
        }
        entry.sorted_indices.write(indices_);
    }
}

void BlendedSurfaces::draw(SkinSamples& samples) const {
    if (entries_.empty()) {
        return;
    }
    for (const Entry& entry : entries_) {
        if (!entry.yields() && entry.has_solid_parts()) {
            entry.surface->draw_skin(SkinPart::kSolid);
        }
    }
    draw_bare(samples);
    samples.draw_blended();
    for (const int queue : queues_) {
        draw_see_through(queue, /*furred=*/true);
    }
}

void BlendedSurfaces::draw_bare(SkinSamples& samples) const {
    const gl::StencilFunctionScope scope;
    const std::size_t first_hidden = hide_later_queues(samples);
    gl::set_enabled(GL_STENCIL_TEST, queues_.size() > 1);
    for (std::size_t rank = queues_.size(); rank-- > 0;) {
        draw_bare_queue(rank, samples);
        if (rank == first_hidden) {
            stop_hiding(first_hidden, samples);
        }
    }
    glDisable(GL_STENCIL_TEST);
}

void BlendedSurfaces::draw_bare_queue(std::size_t rank, SkinSamples& samples) const {
    glStencilFunc(GL_GEQUAL, stencil_mark(rank), ~0U);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    samples.draw_solid();
    draw_yielding_solids(rank);
    const auto in_overlay = [&](const Entry& entry) { return entry.queue == queues_[rank] && entry.in_overlay(); };
    if (std::ranges::any_of(entries_, in_overlay)) {
        glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
        samples.draw_under_overlay();
        draw_see_through(queues_[rank], /*furred=*/false);
    }
}

/// Writes the depth of the see-through parts that ask for it. Returns the rank of the first queue after all of those.
std::size_t BlendedSurfaces::hide_later_queues(const SkinSamples& samples) const {
    std::size_t first_hidden = queues_.size();
    write_colour(false);
    for (const Entry& entry : entries_) {
        if (entry.writes_depth && entry.queue < queues_.back() && entry.in_overlay()) {
            if (first_hidden == queues_.size()) {
                samples.save_depth();
            }
            entry.surface->draw_skin(SkinPart::kSeeThrough);
            first_hidden = std::ranges::upper_bound(queues_, entry.queue) - queues_.begin();
        }
    }
    write_colour(true);
    return first_hidden;
}

/// Takes that depth back, or the fur and the earlier queues would be missing behind those parts. The later queues'
/// own depth goes with it, so they write it again wherever they showed.
void BlendedSurfaces::stop_hiding(std::size_t first_hidden, const SkinSamples& samples) const {
    samples.draw_solid();
    samples.restore_depth();
    write_colour(false);
    for (std::size_t rank = first_hidden; rank < queues_.size(); ++rank) {
        glStencilFunc(GL_EQUAL, stencil_mark(rank), ~0U);
        draw_yielding_solids(rank);
    }
    write_colour(true);
}

void BlendedSurfaces::draw_yielding_solids(std::size_t rank) const {
    for (const Entry& entry : entries_) {
        if (entry.queue == queues_[rank] && entry.yields() && entry.has_solid_parts()) {
            entry.surface->draw_skin(SkinPart::kSolid);
        }
    }
}

void BlendedSurfaces::draw_see_through(int queue, bool furred) const {
    std::vector<TriangleRun>& runs = runs_;
    runs.clear();
    for (const Entry& entry : entries_) {
        if (entry.queue == queue && entry.furred() == furred && entry.has_see_through_parts()) {
            runs.insert(runs.end(), entry.order.runs().begin(), entry.order.runs().end());
        }
    }
    interleave_runs(runs, kMostDrawsOfASurface);
    if (!furred) {
        std::ranges::reverse(runs);
    }
    for (const TriangleRun& run : runs) {
        const Entry& entry = entries_[run.surface];
        const std::size_t first = furred ? run.first : entry.order.triangles().size() - run.first - run.count;
        entry.surface->draw_skin(SkinPart::kSeeThrough, {&entry.sorted_indices, first, run.count});
    }
}

}  // namespace floof
