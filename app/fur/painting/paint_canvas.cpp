#include "fur/painting/paint_canvas.h"

#include <utility>

#include "avatar/texture_slots.h"
#include "core/error.h"
#include "fur/groom.h"
#include "fur/groom_texels.h"
#include "fur/painting/sheet_layout.h"

namespace floof {
namespace {

bool is_tinted_under(const Skin& skin, std::size_t surface, const Material& material) {
    const auto tints = [](const GroomVertex& vertex) { return glm::vec3(vertex.tint) != glm::vec3(1); };
    return !skin.avatar.drawing && !skin.avatar.surfaces[surface].appearance.ignores_vertex_colours &&
           std::ranges::any_of(read_groom(skin.vertices_of(surface), resolved_shell(material, 0)), tints);
}

/// Whether its picture slides over it, as that of an eye may. Paint must then stay in that picture's UVs.
bool has_moving_picture(const Avatar& avatar, std::size_t surface) {
    const UvAnimation& animation = avatar.surfaces[surface].appearance.uv_animation;
    const auto moves_it = [&](const AppearanceBind& bind) {
        return bind.part == AppearanceBind::Part::kTextureTransform && std::cmp_equal(bind.surface, surface);
    };
    return animation.scroll != glm::vec2(0) || animation.rotation != 0 ||
           std::ranges::any_of(avatar.rig.expressions, [&](const Expression& expression) {
               return std::ranges::any_of(expression.appearance_binds, moves_it);
           });
}

/// A UV set that nothing needs once the colours have a layout of their own.
std::optional<int> uv_set_for_paint(const SheetMesh& mesh, std::span<const Material> materials) {
    if (std::ranges::any_of(mesh.surfaces,
                            [&](std::size_t surface) { return has_moving_picture(mesh.avatar, surface); })) {
        return std::nullopt;
    }
    const std::array<bool, 2> used = uv_sets_in_use(mesh, materials);
    return !used[1] ? std::optional(1) : !used[0] ? std::optional(0) : std::nullopt;
}

}  // namespace

PaintCanvas::PaintCanvas(std::shared_ptr<const Avatar> avatar, const Paint& paint, const Options& options)
    : avatar_(std::move(avatar)), skin_(*avatar_), places_(avatar_->surfaces.size()), eyes_(options.eyes) {
    const std::vector<Surface>& surfaces = avatar_->surfaces;
    eyes_.resize(avatar_->mesh.indices.size() / 3);
    for (std::size_t surface = 0; surface < surfaces.size(); ++surface) {
        places_[surface].tinted = is_tinted_under(skin_, surface, options.materials[surface]);
        if (surfaces.size() > 1 && is_named_as_eye_or_mouth(surfaces[surface].name)) {
            std::fill_n(eyes_.begin() + surfaces[surface].first_index / 3, surfaces[surface].index_count / 3, true);
        }
    }
    palette_ = commonest_colours(sample_colours());
    std::vector<bool> planned(surfaces.size(), avatar_->drawing != nullptr);
    const auto plan = [&](const std::vector<std::string>& names) {
        add_plan(names, paint, options);
        std::ranges::for_each(plans_.back().mesh.surfaces, [&](std::size_t surface) { planned[surface] = true; });
    };
    for (const PaintSheet& sheet : paint.sheets) {
        if (SheetMesh(*avatar_, sheet.surfaces).fits(sheet)) {
            plan(sheet.surfaces);
        }
    }
    for (std::size_t first = 0; first < surfaces.size(); ++first) {
        const Appearance& look = surfaces[first].appearance;
        std::vector<std::string> names;
        for (std::size_t other = first; other < surfaces.size() && !planned[first]; ++other) {
            if (other == first ||
                (!planned[other] && look.base_texture && places_[other].tinted == places_[first].tinted &&
                 have_same_colours(look, surfaces[other].appearance))) {
                names.push_back(surfaces[other].name);
            }
        }
        if (!names.empty()) {
            plan(names);
        }
    }
}

void PaintCanvas::add_plan(const std::vector<std::string>& names, const Paint& paint, const Options& options) {
    constexpr float kMostFlattenedInOwnUvs = 0.3F;
    Plan& plan = plans_.emplace_back(Plan{.mesh = SheetMesh(*avatar_, names), .blank = {.surfaces = names}});
    std::size_t triangles = 0;
    for (const std::size_t surface : plan.mesh.surfaces) {
        places_[surface].plan = plans_.size() - 1;
        places_[surface].first_triangle = triangles;
        triangles += avatar_->surfaces[surface].index_count / 3;
        plan.blank.holds_tint = places_[surface].tinted;
    }
    const float texel_width = skin_.size / options.texels_across;
    SheetLayout layout = options.keeps_uvs ? SheetLayout{.own_size = own_paint_size(skin_, plan.mesh, texel_width)}
                                           : lay_out_sheet(skin_, plan.mesh, texel_width);
    const std::optional<int> uv_set = uv_set_for_paint(plan.mesh, options.materials);
    plan.own_size = layout.own_size;
    plan.smears = !layout.corners.empty() && !uv_set;
    if (!layout.corners.empty() && uv_set) {
        plan.blank.layout =
            std::make_shared<const PaintLayout>(PaintLayout{std::move(layout.corners), *uv_set, plan.mesh.hash()});
        if (plan.blank.holds_tint || layout.flattened_share > kMostFlattenedInOwnUvs) {
            plan.own_size = {0, 0};
        }
    }
    plan.blank.layer = PaintLayer::clear(plan.blank.layout ? layout.size : layout.own_size);

    const PaintSheet* saved = find_sheet(plans_.size() - 1, paint);
    const PaintSheet& sheet = saved != nullptr && (saved->layout || !plan.blank.layout) ? *saved : plan.blank;
    prepared_.push_back(
        {sheet.layout, std::make_shared<const SheetTexels>(plan.mesh.corners_in(sheet), sheet.layer.size)});
}

/// Spread evenly over the skin's area.
std::vector<glm::vec3> PaintCanvas::sample_colours() const {
    constexpr double kSamples = 1000;
    const auto area_of = [&](std::uint32_t triangle) { return glm::length(skin_.welded.area_vector(triangle)); };
    double total = 0;
    for (std::uint32_t triangle = 0; triangle < eyes_.size(); ++triangle) {
        total += area_of(triangle);
    }
    std::vector<glm::vec3> samples;
    double due = 0;
    for (std::uint32_t triangle = 0; triangle < eyes_.size() && total > 0; ++triangle) {
        for (due += kSamples * area_of(triangle) / total; due >= 1; due -= 1) {
            // Roberts' R2 sequence, folded into the triangle.
            glm::vec2 place =
                glm::fract(static_cast<float>(samples.size() + triangle % 97) * glm::vec2(0.7548777F, 0.5698403F));
            place = place.x + place.y > 1 ? 1.0F - place : place;
            if (const SkinPoint point{triangle, {1 - place.x - place.y, place}}; skin_.is_solid(point)) {
                samples.push_back(own_colour(point, Reading::kWorkingCopy));
            }
        }
    }
    return samples;
}

std::size_t PaintCanvas::triangle_in_plan(std::size_t surface, std::uint32_t triangle) const {
    return places_[surface].first_triangle + triangle - avatar_->surfaces[surface].first_index / 3;
}

const PaintSheet* PaintCanvas::find_sheet(std::size_t plan, const Paint& paint) const {
    const auto sheet = std::ranges::find(paint.sheets, plans_[plan].blank.surfaces, &PaintSheet::surfaces);
    return sheet != paint.sheets.end() && plans_[plan].mesh.fits(*sheet) ? &*sheet : nullptr;
}

PaintSheet PaintCanvas::sheet_for_brush(std::size_t plan, const Paint& paint) const {
    const PaintSheet& blank = plans_[plan].blank;
    const PaintSheet* found = find_sheet(plan, paint);
    PaintSheet sheet = found != nullptr ? *found : blank;
    if (!sheet.layout && blank.layout) {
        sheet.layer = moved_layer(sheet.layer, plans_[plan].mesh.own_corners(), *texels(plan, blank));
        sheet.layout = blank.layout;
    } else if (!sheet.layout) {
        sheet.layer = sheet.layer.resized(glm::max(sheet.layer.size, blank.layer.size));
    }
    return sheet;
}

std::shared_ptr<const SheetTexels> PaintCanvas::texels(std::size_t plan, const PaintSheet& sheet) const {
    const Prepared& prepared = prepared_[plan];
    return prepared.layout == sheet.layout && prepared.texels->size() == sheet.layer.size
               ? prepared.texels
               : std::make_shared<const SheetTexels>(plans_[plan].mesh.corners_in(sheet), sheet.layer.size);
}

glm::vec3 PaintCanvas::own_colour(const SkinPoint& point, Reading reading) const {
    const std::size_t surface = skin_.surface_of(point.triangle);
    const ColourSource source = base_source(avatar_->surfaces[surface].appearance, places_[surface].tinted);
    const std::shared_ptr<const Image> whole = reading == Reading::kWholePicture ? source.picture(*avatar_) : nullptr;
    return source.at(*avatar_, point.triangle, point.weights, whole.get());
}

glm::vec4 PaintCanvas::paint_at(const SkinPoint& point, const Paint& paint) const {
    const std::size_t surface = skin_.surface_of(point.triangle);
    const PaintSheet* sheet = plans_.empty() ? nullptr : find_sheet(plan_of(surface), paint);
    if (sheet == nullptr) {
        return glm::vec4(0);
    }
    const std::vector<glm::vec2> corners = plans_[plan_of(surface)].mesh.corners_in(*sheet);
    return sheet->layer.sample(blend_corners(&corners[3 * triangle_in_plan(surface, point.triangle)], point.weights));
}

glm::vec3 PaintCanvas::shown_colour(const SkinPoint& point, const Paint& paint, Reading reading) const {
    const std::string& surface = avatar_->surfaces[skin_.surface_of(point.triangle)].name;
    const Recolourer recolourer(recolours_on(paint.recolours, surface, eyes_[point.triangle]));
    const glm::vec4 over = paint_at(point, paint);
    return glm::mix(recolourer.apply(own_colour(point, reading)), glm::vec3(over), over.a);
}

std::size_t PaintCanvas::pick_recolour(const SkinPoint& point, Paint& paint) const {
    const glm::vec3 colour = glm::round(own_colour(point, Reading::kWholePicture) * 255.0F) / 255.0F;
    const std::string& surface = avatar_->surfaces[skin_.surface_of(point.triangle)].name;
    const bool is_eye = eyes_[point.triangle];
    for (std::size_t at = 0; at < paint.recolours.size(); ++at) {
        const Recolour& recolour = paint.recolours[at];
        if (!recolours_on({&recolour, 1}, surface, is_eye).empty() &&
            colour_gap(colour, recolour.from) < recolour.tolerance / 2) {
            return at;
        }
    }
    if (paint.recolours.size() >= Paint::kMostRecolours) {
        fail("An avatar can have {} recolours; remove one first.", Paint::kMostRecolours);
    }
    for (const Surface& each : avatar_->surfaces) {
        const auto first = eyes_.begin() + each.first_index / 3;
        const EyeTriangles eyes(first, first + each.index_count / 3);
        if (std::ranges::count(eyes, !is_named_as_eye_or_mouth(each.name)) > 0) {
            paint.eyes[each.name] = eyes;
        }
    }
    // Vertex colours can be recoloured only once they are in a picture.
    for (std::size_t plan = 0; plan < plans_.size(); ++plan) {
        if (plans_[plan].blank.holds_tint && find_sheet(plan, paint) == nullptr) {
            paint.put(plans_[plan].blank);
        }
    }
    paint.recolours.push_back({.from = colour,
                               .to = colour,
                               .spares_eyes = !is_eye,
                               .surface = surface,
                               .only_surface = is_eye,
                               .neighbours = palette_});
    return paint.recolours.size() - 1;
}

std::array<bool, 2> uv_sets_in_use(const SheetMesh& mesh, std::span<const Material> materials) {
    std::array<bool, 2> used{};
    for (const std::size_t surface : mesh.surfaces) {
        const Appearance& look = mesh.avatar.surfaces[surface].appearance;
        for (const TextureSlot slot : kTextureSlots) {
            const std::optional<TextureUse> use = texture_in(look, slot);
            const bool is_painted = slot == TextureSlot::kBase || slot == TextureSlot::kShade ||
                                    (slot == TextureSlot::kEmissive && use == look.base_texture);
            if (use && !is_painted && slot != TextureSlot::kMatcap) {
                used.at(use->uv_set) = true;
            }
        }
        if (materials[surface].mask) {
            used.at(resolved_shell(materials[surface], 0).mask_uv_set) = true;
        }
        used[0] = used[0] || !materials[surface].maps.empty();
    }
    return used;
}

PaintLayer moved_layer(const PaintLayer& layer, std::span<const glm::vec2> from, const SheetTexels& to) {
    const auto paint_at = [&](std::size_t triangle, const glm::vec3& weights) {
        return layer.sample(glm::fract(blend_corners(&from[3 * triangle], weights)));
    };
    return layer.is_clear() ? PaintLayer::clear(to.size()) : PaintLayer::from_image(to.draw(paint_at, false));
}

std::vector<Recolour> recolours_on(std::span<const Recolour> recolours, std::string_view surface,
                                   bool is_eye_or_mouth) {
    std::vector<Recolour> acting;
    std::ranges::copy_if(recolours, std::back_inserter(acting), [&](const Recolour& recolour) {
        return !(recolour.spares_eyes && is_eye_or_mouth) && (!recolour.only_surface || recolour.surface == surface);
    });
    return acting;
}

}  // namespace floof
