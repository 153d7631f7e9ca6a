#include "render/shells/shell_coat.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "render/memory_use.h"
#include "render/shells/bindings.h"

namespace floof {
namespace {

/// Whether edges this long are short enough, for the sharpest light that the preset has, to be lit at their ends.
bool vertices_resolve_light(const CoatMesh& mesh, float edge, const ShellParams& shell, float avatar_radius) {
    // As a share of the avatar's radius, which the shadow map spans. Longer edges would blur the shadows.
    constexpr float kLongestEdge = 0.04F;
    const float widest_turn = glm::mix(0.45F, 0.1F, std::max(shell.gloss * shell.gloss, shell.toon));  // Radians.
    return edge < kLongestEdge * avatar_radius && mesh.typical_crease * edge < widest_turn * mesh.typical_edge;
}

}  // namespace

void ShellWork::clear() {
    for (WorkGroups* groups : {&triangles, &vertices, &refined_vertices, &merged_triangles, &fins, &lit_vertices}) {
        groups->clear();
    }
}

std::size_t ShellCoat::Fins::bytes() const {
    return geometry_bytes + bytes_of(roots);
}

ShellCoat::ShellCoat(const FurContext& context, std::size_t surface)
    : context_(context), skin_(context.skins[surface]) {
    merged_array_.add_vec4_per_instance(glsl::LAYER_SPAN_ATTRIBUTE, context.sort.draws());
    merged_array_.set_indices(context.sort.indices());
    fin_array_.set_indices(context.sort.indices());
}

FurKind::Swap ShellCoat::prepare(const CoatOnAvatar& coat) {
    const std::optional<SkinCoat> skin = skin_.request(coat);
    if (!skin) {
        return nullptr;
    }
    const ShellParams& shell = skin->shell;
    Parts parts{.shell = shell,
                .has_shells = shell.enabled && shell.length > 0,
                .geometry = skin->geometry,
                .groom = skin->groom};
    // Such a mask also says where the skin is dyed, so it is needed without shells too.
    const bool masks_dye = coat.groom && coat.groom->mask && coat.groom->keeps_bare_colour && coat.material.shell;
    if (skin->groom->all_bare || (!parts.has_shells && !masks_dye)) {
        return [this] {
            parts_.reset();
            vertex_masks_.clear();
        };
    }
    BakeCache& cache = context_.cache;
    parts.preset_mask = coat.material.mask ? MaskTexture::request(cache, coat.material.mask) : nullptr;
    if (parts.has_shells && shell.pattern != "none") {
        parts.pattern = PatternTextures::request(cache, HairStyle(shell, context_.avatar->seed));
        parts.fins = shell.fins ? request_fins(skin->geometry, shell) : nullptr;
    }
    if (coat.groom && coat.groom->mask && (parts.preset_mask || !coat.material.mask)) {
        parts.painted_mask = PaintedMask::request(cache, coat.spacing_source(skin_.index()), coat.groom,
                                                  parts.preset_mask, shell.mask_uv_set);
        parts.shell.mask_uv_set = coat.groom->layout->uv_set;
    }
    if (cache.missed()) {
        return nullptr;  // The programs depend on what the parts turn out to be.
    }
    const SurfaceGeometry& geometry = *skin->geometry;
    const auto holds_light = [&](float edge) {
        return parts.pattern && !(parts.mask() != nullptr && parts.mask()->fine) &&
               vertices_resolve_light(geometry.coat, edge, shell, coat.spaced_on->extent.radius);
    };
    constexpr float kTypicalShareOfLongest = 0.6F;
    parts.is_coarse = !holds_light(geometry.coat.typical_edge);
    parts.is_refined = parts.is_coarse && !geometry.refined.indices.empty() &&
                       holds_light(kTypicalShareOfLongest * geometry.refined.longest_edge);
    parts.programs = parts.has_shells ? request_programs(*skin, parts) : Programs{};
    if (masks_dye) {
        parts.programs.masked_bare_skin = skin_.request_programs(*skin, kHasMask);
    }
    return [this, parts, groom = coat.groom] { wear(parts, groom.get()); };
}

std::shared_ptr<const ShellCoat::Fins> ShellCoat::request_fins(const std::shared_ptr<const SurfaceGeometry>& geometry,
                                                               const ShellParams& shell) const {
    constexpr float kHairsBetweenFins = 7.5F;
    constexpr float kFewestFinsPerLength = 4;  // Or coarse fur would have lone fins, floating off the outline.
    const float spacing =
        std::min(kHairsBetweenFins / shell.density, geometry->shape.rounded.length / kFewestFinsPerLength);
    const std::uint32_t seed = shell.seed + context_.avatar->seed;
    // It is not requested as const, as its key holds buffers of this context.
    return context_.cache.request<Fins>(std::tuple(geometry, spacing, seed), [=](const std::stop_token&) {
        return Fins{scatter_fins(geometry->coat, spacing, seed), geometry->bytes()};
    });
}

ShellCoat::Programs ShellCoat::request_programs(const SkinCoat& skin, const Parts& parts) const {
    const auto defines_for = [](bool stretches) {
        return fmt::format(
            "#define TILE_HAIRS {}.0\n#define TEXELS_PER_HAIR {}.0\n#define VOLUME_SLICES {}.0\n"
            "#define MOST_EXTINCTION {:f}\n#define CAN_STRETCH {:d}\n",
            kTileHairs, kTexelsPerHair, kVolumeSlices, kMostExtinction, stretches);
    };
    const bool can_stretch = parts.pattern && skin.geometry->can_stretch;
    const std::string defines = defines_for(false);
    const MaskTexture* mask = parts.mask();
    const Features coat = kHasFur | features_if(mask != nullptr, kHasMask) |
                          features_if(mask != nullptr && mask->fine, kHasFineMask) |
                          features_if(parts.pattern != nullptr, kHasPattern);
    const Features hair = coat | skin_.colour_features(*skin.avatar) | features_if(skin.groom->tinted, kHasVertexTint);
    const Features merged =
        hair | kIsMerged | skin_.quick_features(*skin.avatar) | features_if(parts.is_vertex_lit(), kIsVertexLit);
    // Plain shells are no cover, as they can be as faint as the user likes.
    const bool can_cover = parts.pattern && (hair & (kIsAlphaMasked | kIsAlphaBlended | kHasFineMask)) == 0;
    ShaderLibrary& shaders = context_.shaders;
    return {
        .merged_shells = shaders.request({"shells/shell.vert", "shells/shell.frag", merged, defines}),
        .stretched_shells = can_stretch
                                ? shaders.request({"shells/shell.vert", "shells/shell.frag", merged, defines_for(true)})
                                : nullptr,
        .single_shells = shaders.request({"shells/shell.vert", "shells/shell.frag", hair, defines_for(can_stretch)}),
        .fins = parts.fins ? shaders.request({"shells/fin.vert", "shells/fin.frag", hair | kCopiesUniforms, defines})
                           : nullptr,
        .skin = skin_.request_programs(
            skin, coat | features_if(!parts.is_coarse, kIsVertexLit) | features_if(can_cover, kIsCovered)),
        .reference_skin = skin_.request_programs(skin, coat)};
}

void ShellCoat::wear(const Parts& parts, const SurfaceGroom* groom) {
    const bool keeps_cover = parts_ && parts_->cover_sources() == parts.cover_sources();
    parts_ = parts;
    const gl::Texture* base = skin_.textures().in(TextureSlot::kBase);
    base_sampler_ =
        base != nullptr ? gl::Sampler("base colour for shells", *base, GL_LINEAR_MIPMAP_NEAREST) : gl::Sampler();
    if (parts.painted_mask) {
        parts.painted_mask->paint(groom->mask);
    }
    if (keeps_cover) {
        return;
    }
    const MaskTexture* mask = parts.mask();
    MaskCover cover(geometry(), mask != nullptr ? mask->image.get() : nullptr, mask != nullptr ? &mask->floor : nullptr,
                    parts.shell.mask_uv_set);
    vertex_masks_ = std::move(cover.vertex_masks);
    covered_first_.fit(bytes_of(cover.indices));
    covered_first_.write(cover.indices);
    covered_counts_ = std::move(cover.covered_counts);
}

const std::vector<FinRoot>& ShellCoat::fin_roots() const {
    static const std::vector<FinRoot> none;
    return parts_ && parts_->fins ? parts_->fins->roots : none;
}

void ShellCoat::place(std::size_t first_fin) {
    first_fin_ = first_fin;
    context_.joined->attach(skin_.index(), merged_array_);
}

void ShellCoat::begin_frame(const RenderFrame& frame, ShellWork& work) {
    layers_ = 0;
    fins_on_ = false;
    if (!parts_) {
        return;
    }
    const FrameSettings& settings = frame.settings;
    const Parts& parts = *parts_;
    if (parts.has_shells && settings.quality.fur && !skin_.look().hidden) {
        const float wanted = static_cast<float>(parts.shell.layers) * settings.quality.layers;
        layers_ = std::clamp(static_cast<int>(std::lround(wanted)), 1, parts.shell.layers);
    }
    fins_on_ = layers_ > 0 && parts.fins && settings.quality.fins;
    fast_ = settings.method == RenderMethod::kFast;
    warms_up_ = settings.warms_up;

    const MaskTexture* mask = parts.mask();
    const Programs& programs = parts.programs;
    Undercoat undercoat{.length = parts.has_shells ? parts.shell.length * skin_.look().fur_length : 0,
                        .layers = layers_,
                        .programs = layers_ == 0 ? programs.masked_bare_skin
                                    : fast_      ? programs.skin
                                                 : programs.reference_skin,
                        .mask = mask != nullptr ? &mask->texture : nullptr,
                        .mask_uv_set = parts.shell.mask_uv_set,
                        .mask_reach = mask != nullptr ? mask->reach : 0,
                        .fins_on = fins_on_,
                        .fin_spacing = parts.fins ? parts.fins->spacing : 0,
                        .has_pattern = parts.pattern != nullptr,
                        .is_coarse = !parts.is_vertex_lit(),
                        .first_fin = static_cast<int>(first_fin_)};
    if (undercoat.length == 0) {
        undercoat.programs.covered = nullptr;
    }
    if (layers_ > 0) {
        choose_triangles(frame, undercoat);
        add_work(work, undercoat);
    }
    skin_.set_undercoat(undercoat);
}

void ShellCoat::choose_triangles(const RenderFrame& frame, Undercoat& undercoat) {
    constexpr float kUnseenPixels = 0.9F;
    const SurfaceGeometry& mesh = geometry();
    shell_triangles_ = mesh.triangle_count();
    if (!fast_) {
        return;
    }
    undercoat.skin_triangles = {&covered_first_, 0, mesh.triangle_count()};
    undercoat.covered_count = covered_counts_.front();
    if (parts_->is_refined) {
        undercoat.first_shell_triangle = mesh.triangle_count();
        shell_triangles_ = mesh.refined.indices.size() / 3;
    }
    // Only a pattern hides the difference, and fur makes way for a prop vertex by vertex.
    if (!parts_->pattern || !frame.settings.props.empty()) {
        return;
    }
    for (std::size_t set = 1; set < covered_counts_.size(); ++set) {
        if (const SimplifiedCoat::Level& level = mesh.simplified.levels[set - 1];
            level.error * frame.pixels_per_unit < kUnseenPixels) {
            undercoat.first_shell_triangle = mesh.triangle_count() + level.first_triangle;
            shell_triangles_ = level.triangle_count;
            undercoat.skin_triangles = {&covered_first_, undercoat.first_shell_triangle, level.triangle_count};
            undercoat.covered_count = covered_counts_[set];
        }
    }
}

void ShellCoat::add_work(ShellWork& work, Undercoat& undercoat) {
    const std::size_t surface = skin_.index();
    const SurfaceGeometry& mesh = geometry();
    const std::size_t added_vertices = fast_ && parts_->is_refined ? mesh.refined.vertices.size() : 0;
    work.triangles.add(surface, mesh.triangle_count());
    work.vertices.add(surface, mesh.vertex_count());
    work.refined_vertices.add(surface, added_vertices, mesh.vertex_count());
    if (fins_on_ || (fast_ && parts_->is_vertex_lit())) {
        work.lit_vertices.add(surface, mesh.vertex_count() + added_vertices);
    }
    if (fast_) {
        work.merged_triangles.add(surface, shell_triangles_);
        runs_.set_layers(layers_);
        triangle_list_ = context_.sort.add({shell_triangles_, std::size_t{2} * glsl::MERGE_LEVELS}, runs_.draws());
        undercoat.first_triangle_key = triangle_list_.first_key;
    }
    if (fins_on_) {
        work.fins.add(surface, fin_roots().size());
        fin_list_ = context_.sort.add({fin_roots().size(), glsl::FIN_DEPTHS, glsl::FIN_SEGMENTS});
        undercoat.first_fin_key = fin_list_.first_key;
    }
}

void ShellCoat::bind() const {
    skin_.bind();
    if (parts_->pattern) {
        parts_->pattern->volume.bind(glsl::HAIR_VOLUME_UNIT);
        parts_->pattern->side_view.bind(glsl::HAIR_SIDE_VIEW_UNIT);
    }
}

void ShellCoat::draw_sorted(const gl::Program& program, std::size_t first_draw, std::size_t count) const {
    program.use();
    context_.sort.draw(first_draw, count);
    if (warms_up_) {
        glEnable(GL_RASTERIZER_DISCARD);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glDisable(GL_RASTERIZER_DISCARD);
    }
}

int ShellCoat::shell_sets() const {
    return layers_ == 0 ? 0 : fast_ && parts_->programs.stretched_shells != nullptr ? 2 : 1;
}

void ShellCoat::draw_shells(LayerBand band) const {
    if (layers_ == 0) {
        return;
    }
    bind();
    glEnable(GL_CULL_FACE);
    glBindSampler(glsl::BASE_UNIT, base_sampler_.id());
    if (fast_) {
        merged_array_.bind();
        for (const gl::Program* program : {parts_->programs.merged_shells, parts_->programs.stretched_shells}) {
            if (program != nullptr) {
                const auto [first, count] = runs_.draws_in(band, program == parts_->programs.stretched_shells);
                draw_sorted(*program, triangle_list_.first_draw + first, count);
            }
        }
    } else {
        // The reference method: each layer is one fully shaded draw of the whole surface.
        parts_->programs.single_shells->use();
        for (int layer = band.under(layers_) + 1; layer <= band.last(layers_); ++layer) {
            glVertexAttrib2f(glsl::LAYER_SPAN_ATTRIBUTE, static_cast<float>(layer - 1), static_cast<float>(layer));
            skin_.draw_triangles();
        }
    }
    glBindSampler(glsl::BASE_UNIT, 0);
}

void ShellCoat::draw_fins() const {
    if (fins_on_) {
        bind();
        glDisable(GL_CULL_FACE);
        fin_array_.bind();
        draw_sorted(*parts_->programs.fins, fin_list_.first_draw, 1);
    }
}

}  // namespace floof
