#include <algorithm>
#include <utility>

#include "gl/commands.h"
#include "render/memory_use.h"
#include "render/shells/bindings.h"
#include "render/shells/shell_coat.h"

namespace floof {
namespace {

/// Layers of hair over the skin, with fins along the outline.
class ShellFur final : public FurKind {
public:
    explicit ShellFur(const FurContext& context) : context_(context) {
        for (std::size_t surface = 0; surface < context.skins.size(); ++surface) {
            coats_.emplace_back(context, surface);
        }
    }

    Swap prepare(std::size_t surface, const CoatOnAvatar& coat) override;
    float simulate(const RenderFrame& frame) override;
    void cull(const RenderFrame& frame) override;
    void light(const RenderFrame& frame) override;
    void draw_fur(const RenderFrame& frame) override;

private:
    struct Programs {
        const gl::Program* facing = nullptr;
        const gl::Program* view = nullptr;
        const gl::Program* refine = nullptr;
        const gl::Program* cull = nullptr;
        const gl::Program* fin_cull = nullptr;
        const gl::Program* light = nullptr;
    };

    void join_coats();

    const FurContext& context_;
    std::vector<ShellCoat> coats_;
    Programs programs_;
    bool coats_changed_ = false;
    std::size_t joined_layout_ = 0;
    gl::GrowingBuffer vertex_masks_{"vertex masks", GL_RGBA8};
    gl::GrowingBuffer blends_{"all refined vertices", GL_RGBA32UI};
    gl::GrowingBuffer fin_roots_{"fin roots", GL_RGBA32UI};
    ShellWork work_;
};

FurKind::Swap ShellFur::prepare(std::size_t surface, const CoatOnAvatar& coat) {
    Programs programs = programs_;
    if (coat.material.shell && coat.material.shell->enabled) {
        ShaderLibrary& shaders = context_.shaders;
        programs = {shaders.request({"shells/triangle_facing.comp"}), shaders.request({"shells/vertex_view.comp"}),
                    shaders.request({"shells/refine.comp"}),          shaders.request({"shells/shell_cull.comp"}),
                    shaders.request({"shells/fin_cull.comp"}),        shaders.request({"shells/coat_light.comp"})};
        context_.sort.request_programs(shaders);
    }
    return [this, programs, wear = coats_[surface].prepare(coat)] {
        if (programs.facing != nullptr) {
            programs_ = programs;
        }
        coats_changed_ = true;
        wear();
    };
}

void ShellFur::join_coats() {
    const JoinedSurfaces& joined = *context_.joined;
    std::size_t fins = 0;
    bool has_blends = false;
    for (const ShellCoat& coat : coats_) {
        fins += coat.fin_roots().size();
        has_blends = has_blends || !coat.geometry().refined.vertices.empty();
    }
    vertex_masks_.fit(joined.vertex_count() * sizeof(glm::u8vec4));
    blends_.fit(has_blends ? joined.vertex_count() * sizeof(CoatBlend) : 0);
    fin_roots_.fit(fins * sizeof(FinRoot));
    fins = 0;
    for (std::size_t surface = 0; surface < coats_.size(); ++surface) {
        ShellCoat& coat = coats_[surface];
        const SurfaceGeometry& geometry = coat.geometry();
        const std::size_t first_vertex = joined.place(surface).first_vertex;
        vertex_masks_.write(coat.vertex_masks(), first_vertex);
        if (!geometry.refined.vertices.empty()) {
            blends_.copy(geometry.blends, bytes_of(geometry.refined.vertices),
                         (first_vertex + geometry.vertex_count()) * sizeof(CoatBlend));
        }
        fin_roots_.write(coat.fin_roots(), fins);
        coat.place(fins);
        fins += coat.fin_roots().size();
    }
}

float ShellFur::simulate(const RenderFrame& frame) {
    const bool has_moved = std::exchange(joined_layout_, context_.joined->layout()) != joined_layout_;
    if (std::exchange(coats_changed_, false) || has_moved) {
        join_coats();
    }
    work_.clear();
    float longest = 0;
    for (ShellCoat& coat : coats_) {
        coat.begin_frame(frame, work_);
        longest = std::max(longest, coat.length());
    }
    return longest;
}

void ShellFur::cull(const RenderFrame& /*frame*/) {
    if (work_.vertices.empty()) {
        return;
    }
    const JoinedSurfaces& joined = *context_.joined;
    joined.bind_for_compute();
    joined.triangle_facing.bind_for_writing(glsl::FACING_IMAGE);
    work_.triangles.run(*programs_.facing);
    gl::barrier();
    joined.wedges.bind_for_reading(glsl::WEDGES_UNIT);
    joined.views.bind_for_writing(glsl::VIEWS_IMAGE);
    work_.vertices.run(*programs_.view);
    gl::barrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
    if (!work_.refined_vertices.empty()) {
        blends_.bind_for_reading(glsl::BLENDS_UNIT);
        joined.posed.bind_for_writing(glsl::REFINED_POSED_IMAGE);
        work_.refined_vertices.run(*programs_.refine);
        gl::barrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
    }
    context_.sort.bind_keys_for_writing();
    work_.merged_triangles.run(*programs_.cull);
    fin_roots_.bind_for_reading(glsl::FIN_ROOTS_UNIT);
    work_.fins.run(*programs_.fin_cull);
}

void ShellFur::light(const RenderFrame& frame) {
    if (!work_.lit_vertices.empty()) {
        context_.joined->bind_for_compute();
        vertex_masks_.bind_for_reading(glsl::VERTEX_MASKS_UNIT);
        context_.joined->lights.bind_for_writing(glsl::LIGHTS_IMAGE);
        work_.lit_vertices.run(*programs_.light);
        gl::barrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
    }
    frame.timer.end_pass("light");
}

void ShellFur::draw_fur(const RenderFrame& frame) {
    constexpr int kBands = 16;
    frame.target.begin_shells();
    context_.joined->bind_buffers();
    int sets = 0;
    for (const ShellCoat& coat : coats_) {
        sets += coat.shell_sets();
    }
    for (LayerBand band{.count = sets > 1 ? kBands : 1}; band.index < band.count; ++band.index) {
        for (const ShellCoat& coat : coats_) {
            coat.draw_shells(band);
        }
    }
    frame.timer.end_pass("shells");
    frame.target.begin_fins();
    fin_roots_.bind_for_reading(glsl::FIN_ROOTS_UNIT);
    std::ranges::for_each(coats_, &ShellCoat::draw_fins);
    frame.timer.end_pass("fins");
}

}  // namespace

std::unique_ptr<FurKind> make_shell_fur(FurContext& context) {
    return context.skins.empty() ? nullptr : std::make_unique<ShellFur>(context);
}

}  // namespace floof
