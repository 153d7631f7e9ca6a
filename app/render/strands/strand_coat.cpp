#include "render/strands/strand_coat.h"

#include <algorithm>
#include <array>

#include "render/strands/strand_uniforms.h"

namespace floof {
namespace {

constexpr float kCastingShare = 0.125F;
constexpr float kThinnestWorthDrawing = 0.8F;  // Pixels, for `distance_lod`.

/// True if the map had to change.
bool take_map(GreyMap& map, const Material& material, std::string_view key) {
    const std::shared_ptr<const Image> picture = find_map(material, key);
    const bool changed = picture != map.picture();
    if (changed) {
        map = GreyMap(picture);
    }
    return changed;
}

void set_blending(const std::string& mix_mode) {
    if (mix_mode == "add") {
        glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    } else if (mix_mode == "multiply") {
        glBlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    } else {
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }
}

}  // namespace

StrandSkin skin_of(const GpuSurface& surface) {
    const SurfaceSource& source = surface.source();
    return {source.bound, source.resting, source.indices, source.own_influences};
}

void StrandCoat::refresh(double avatar_area) {
    const Material& material = surface_.material();
    params_ = resolved_strands(material, shared_.avatar_height, avatar_area);
    shell_ = resolved_shell(material, shared_.avatar_height);
    lobes_.update({params_.gloss, params_.cuticle_tilt, params_.refraction});
    if (uniforms_.id() == 0) {
        uniforms_ = gl::Buffer::writable("strand uniforms", sizeof(StrandUniforms));
    }

    const Causes causes{
        {params_.strand_density, params_.guide_density, params_.clump_size, params_.seed + shared_.seed},
        surface_.groom(),
        {shell_.vertex_color, shell_.flip_green, shell_.comb_from_srgb}};
    const bool new_density = take_map(density_map_, material, "strands.density_map");
    const bool new_heights = take_map(height_map_, material, "strands.height_map");
    if (new_density || new_heights || causes_ != causes) {
        causes_ = causes;
        const StrandSkin skin = skin_of(surface_);
        const std::vector<GroomVertex> groom = read_groom(skin.bound, shell_, causes.groom.get());
        growth_ = grow_strands({skin, density_map_, height_map_, groom, causes.groom.get()}, causes.settings);
        has_lod_guides_ = std::ranges::any_of(growth_.guides, &Guide::is_lod);
        motion_ = {};
        buffers_.reset();
    }
    if (const int segments = segment_count(params_, growth_.count); !buffers_ || buffers_->segments != segments) {
        buffers_.emplace(growth_, segments);
    }
}

int StrandCoat::priority() const {
    constexpr std::array<std::string_view, 5> kOrder = {"sky", "wall", "object", "alpha", "final"};
    return static_cast<int>(std::ranges::find(kOrder, params_.priority) - kOrder.begin());
}

Styling StrandCoat::styling() const {
    const float lying = 1 - surface_.look().bristle;
    return {.segments = buffers_->segments,
            .height = height(),
            .displacement = params_.displacement,
            .comb_scale = shell_.direction_multiplier * lying,
            .comb = params_.comb,
            .lean = params_.lean,
            .gravity = params_.gravity * lying,
            .grow_tangents = params_.grow_tangents,
            .undercoat = surface_.fur_length(),
            .avatar_height = shared_.avatar_height};
}

void StrandCoat::simulate(const StrandFrame& frame) {
    const float lod = params_.lod * frame.detail;
    const MotionFrame moment{frame.joints, frame.colliders, styling(), frame.time, lod * params_.guide_lod};
    motion_.advance(skin_of(surface_), growth_, params_, moment);
    if (!motion_.swings().empty()) {
        buffers_->swings.write(motion_.swings());
    }

    float share = detail_share(lod * params_.strand_lod);
    if (params_.distance_lod) {
        share = std::clamp(params_.width * frame.pixels_per_unit / kThinnestWorthDrawing, detail_share(0), share);
    }
    const DetailCut drawn(growth_.count, share);
    const DetailCut casters(growth_.count, std::min(share, kCastingShare));
    drawn_ = drawn.used;
    casters_ = params_.shadows && params_.mix_mode != "add" ? casters.used : 0;

    StrandUniforms uniforms(params_, moment.styling);
    std::ranges::copy(frame.colliders, uniforms.colliders.begin());
    uniforms.collider_count = static_cast<int>(frame.colliders.size());
    uniforms.drawn_cut = {drawn.end, drawn.band, drawn.widening};
    uniforms.caster_cut = {casters.end, casters.band, casters.widening};
    uniforms.guide_lod = moment.guide_lod;
    uniforms.depth_range = 0.8F * shared_.avatar_radius + height();
    uniforms.longest_shells = frame.longest_shells;
    uniforms.guide_count = static_cast<int>(growth_.guides.size());
    uniforms.drawn = static_cast<int>(drawn_);
    uniforms_.write(&uniforms, sizeof uniforms);
}

void StrandCoat::bind() const {
    uniforms_.bind_uniforms(3);
    buffers_->bind();
}

void StrandCoat::shape() const {
    surface_.bind_coat();
    bind();
    const gl::Program& guides = shared_.shaders.compute("strand_guides.comp");
    buffers_->curves.bind_for_writing(0);
    for (int lod_guides = 0; lod_guides <= (has_lod_guides_ ? 1 : 0); ++lod_guides) {
        glProgramUniform1i(guides.id(), 0, lod_guides);
        guides.run(growth_.guides.size());
    }
    buffers_->points.bind_for_writing(0);
    shared_.shaders.compute("strand_shape.comp").run(drawn_);
}

void StrandCoat::draw_shadow() const {
    bind();
    shared_.shaders.graphics("strand_caster.vert", "shadow_caster.frag").use();
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(6 * casters_ * buffers_->segments));
}

void StrandCoat::light() const {
    surface_.bind_coat();
    bind();
    lobes_.bind();
    buffers_->looks.bind_for_writing(0);
    buffers_->keys.bind_for_writing(1);
    const Features features = surface_.features() & (kHasBaseTexture | kIsAlphaMasked | kIsAlphaBlended);
    shared_.shaders.compute("strand_light.comp", features).run(drawn_);
    buffers_->sort(drawn_, shared_.shaders);
}

void StrandCoat::draw(bool in_two_layers) const {
    bind();
    set_blending(params_.mix_mode);
    shared_.shaders.graphics("strand.vert", "strand.frag", in_two_layers ? kHasFur : 0U).use();
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, buffers_->command.id());
    glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, nullptr);
}

void StrandCoat::draw_guides() const {
    if (params_.show_guides) {
        bind();
        const gl::Program& program = shared_.shaders.graphics("strand_guide_line.vert", "strand_guide_line.frag");
        // At rest nothing is simulated, and the overlay marks the ropes that would be.
        const std::size_t ropes =
            motion_.ropes().empty() && params_.motion == "physics" ? growth_.ropes.size() : motion_.ropes().size();
        glProgramUniform1i(program.id(), 0, static_cast<GLint>(ropes));
        program.use();
        glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(2 * growth_.guides.size() * buffers_->segments));
    }
}

}  // namespace floof
