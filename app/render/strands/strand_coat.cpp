#include "render/strands/strand_coat.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace floof {
namespace {

constexpr float kCastingShare = 0.125F;
constexpr float kThinnestWorthDrawing = 0.8F;  // Pixels, for `distance_lod`.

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

StrandCoat::Parts StrandCoat::request(const FurContext& context, std::size_t surface, const CoatOnAvatar& coat,
                                      const StrandCoat* worn) {
    const GpuSurface& skin = context.skins[surface];
    const StrandParams params = resolved_strands(coat.material, coat.spaced_on->extent.height, coat.spaced_on->area);
    const ShellParams shell = resolved_shell(coat.material, coat.spaced_on->extent.height);
    BakeCache& cache = context.cache;
    Parts parts{.params = params, .comb_scale = shell.direction_multiplier, .avatar = coat.avatar->shape->extent};
    const FibreOptics optics{params.gloss, params.cuticle_tilt, params.refraction};
    parts.member.lobes =
        cache.request<const LobeTables>(optics, [optics](const std::stop_token&) { return LobeTables(optics); });

    const std::shared_ptr<const SurfaceSource> spaced_on = coat.spacing_source(surface);
    const GrowthRecipe recipe{
        spaced_on.get(),
        {params.strand_density, params.guide_density, params.clump_size, params.seed + context.avatar->seed},
        find_map(coat.material, "strands.density_map"),
        find_map(coat.material, "strands.height_map"),
        {shell.vertex_color, shell.flip_green, shell.comb_from_srgb}};
    parts.member.grown = GrownStrands::request(cache, recipe, skin.read_groom(spaced_on, shell, coat.groom),
                                               worn != nullptr ? worn->parts_.member.grown : nullptr);
    parts.member.segments = parts.member.grown ? segment_count(params, parts.member.grown->growth.count) : 0;

    ShaderLibrary& shaders = context.shaders;
    parts.programs = {
        .roots = shaders.request(
            {"passes/fullscreen.vert", "strands/strand_roots.frag", skin.colour_features(*coat.avatar)}),
        .shadow = shaders.request({"strands/strand_caster.vert", "skin/shadow_caster.frag"}),
        .one_layer = shaders.request({"strands/strand.vert", "strands/strand.frag", kCopiesUniforms}),
        .two_layers = shaders.request({"strands/strand.vert", "strands/strand.frag", kHasFur | kCopiesUniforms}),
        .guide_lines = params.show_guides
                           ? shaders.request({"strands/strand_guide_line.vert", "strands/strand_guide_line.frag"})
                           : nullptr,
        .emission = coat.glows ? shaders.request({"strands/strand_emission.vert", "strands/strand_emission.frag",
                                                  skin.colour_features(*coat.avatar)})
                               : nullptr};
    return parts;
}

StrandCoat::StrandCoat(const GpuSurface& surface, JoinedStrands& joined, DrawSort& sort)
    : surface_(surface), joined_(joined), sort_(sort) {
    vertex_array_.set_indices(sort.indices());
}

void StrandCoat::wear(const Parts& parts) {
    if (parts_.member.grown) {
        motion_.keep_ropes(ropes_in_common(growth(), parts.member.grown->growth));
    }
    parts_ = parts;
    joined_.set_member(surface(), parts.member);
}

int StrandCoat::priority() const {
    constexpr std::array<std::string_view, 5> kOrder = {"sky", "wall", "object", "alpha", "final"};
    return static_cast<int>(std::ranges::find(kOrder, parts_.params.priority) - kOrder.begin());
}

Styling StrandCoat::styling() const {
    const float lying = 1 - surface_.look().bristle;
    return {.segments = parts_.member.segments,
            .height = height(),
            .displacement = parts_.params.displacement,
            .comb_scale = parts_.comb_scale * lying,
            .comb = parts_.params.comb,
            .lean = parts_.params.lean,
            .gravity = parts_.params.gravity * lying,
            .grow_tangents = parts_.params.grow_tangents,
            .undercoat = surface_.undercoat_length(),
            .avatar_height = parts_.avatar.height};
}

/// A bent strand of L pixels that is drawn in n pieces strays from its curve by about L / (7 * n * n) pixels, and half
/// a pixel is not seen.
int StrandCoat::pieces_for(const StrandFrame& frame) const {
    const float pixels = height() * frame.pixels_per_unit;
    const bool curls_show = parts_.params.curl * pixels > 3;
    const float enough = std::max(std::ceil(std::sqrt(pixels / 3.5F)), 2.0F);
    const int all = parts_.member.segments;
    return frame.straightens && !curls_show && enough < static_cast<float>(all) ? static_cast<int>(enough) : all;
}

void StrandCoat::simulate(const StrandFrame& frame) {
    const float lod = parts_.params.lod * frame.detail;
    const MotionFrame moment{frame.joints, frame.colliders, styling(), frame.time, lod * parts_.params.guide_lod};
    motion_.advance(skin_of(surface_.source()), growth(), parts_.params, moment);
    if (!motion_.swings().empty()) {
        joined_.swings.write(motion_.swings(), joined_.place(surface()).first_swing);
    }

    float share = detail_share(lod * parts_.params.strand_lod);
    if (parts_.params.distance_lod) {
        share = std::clamp(parts_.params.width * frame.pixels_per_unit / kThinnestWorthDrawing, detail_share(0), share);
    }
    const DetailCut drawn(growth().count, share);
    const DetailCut casters(growth().count, std::min(share, kCastingShare));
    drawn_ = drawn.used;
    emitters_ = casters.used;
    casters_ = parts_.params.shadows && parts_.params.mix_mode != "add" ? casters.used : 0;

    pieces_ = pieces_for(frame);
    list_ = sort_.add({drawn_ * pieces_, glsl::MOST_BUCKETS, 1});

    StrandUniforms uniforms(parts_.params, moment.styling);
    uniforms.drawn_cut = {drawn.end, drawn.band, drawn.widening};
    uniforms.caster_cut = {casters.end, casters.band, casters.widening};
    uniforms.guide_lod = moment.guide_lod;
    uniforms.depth_range = 0.8F * parts_.avatar.radius + height();
    uniforms.longest_shells = frame.longest_shells;
    uniforms.pieces = pieces_;
    uniforms.drawn = static_cast<int>(drawn_);
    uniforms.first_key = list_.first_key;
    uniforms.place = joined_.place(surface());
    joined_.set_uniforms(surface(), uniforms);
}

void StrandCoat::bind() const {
    joined_.bind_uniforms(surface());
    vertex_array_.bind();
}

void StrandCoat::draw_roots(const ScreenPass& screen_pass) const {
    surface_.bind();
    bind();
    joined_.begin_roots(surface(), drawn_);
    screen_pass.draw(*parts_.programs.roots);
}

void StrandCoat::draw_shadow() const {
    bind();
    parts_.programs.shadow->use();
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(6 * casters_ * pieces_));
}

void StrandCoat::draw_emission() const {
    if (surface_.emits()) {
        surface_.bind();
        bind();
        parts_.programs.emission->use();
        glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(6 * emitters_ * pieces_));
    }
}

void StrandCoat::draw(bool in_two_layers) const {
    bind();
    set_blending(parts_.params.mix_mode);
    (in_two_layers ? parts_.programs.two_layers : parts_.programs.one_layer)->use();
    sort_.draw(list_.first_draw);
}

void StrandCoat::draw_guides() const {
    if (parts_.params.show_guides) {
        bind();
        const gl::Program& program = *parts_.programs.guide_lines;
        // At rest nothing is simulated, and the overlay marks the ropes that would be.
        const std::size_t ropes = motion_.ropes().empty() && parts_.params.motion == "physics" ? growth().ropes.size()
                                                                                               : motion_.ropes().size();
        glProgramUniform1i(program.id(), glsl::SIMULATED_ROPES_LOCATION, static_cast<GLint>(ropes));
        program.use();
        glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(2 * growth().guides.size() * parts_.member.segments));
    }
}

}  // namespace floof
