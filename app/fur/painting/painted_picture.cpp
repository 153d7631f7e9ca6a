#include "fur/painting/painted_picture.h"

#include <utility>

#include "core/picture_tools.h"
#include "core/srgb_bytes.h"
#include "fur/groom_texels.h"
#include "fur/painting/paint_canvas.h"

namespace floof {
namespace {

bool lie_alike(TextureUse one, const TextureUse& other) {
    one.image = other.image;
    return one == other;
}

void multiply_in_linear_light(Image& image, const glm::vec3& factor) {
    for (int channel = 0; channel < 3; ++channel) {
        std::array<std::uint8_t, 256> table{};
        for (std::size_t code = 0; code < table.size(); ++code) {
            table[code] = srgb_of(std::clamp(linear_of(code) * factor[channel], 0.0F, 1.0F));
        }
        for (std::size_t at = channel; factor[channel] != 1 && at < image.rgba.size(); at += 4) {
            image.rgba[at] = table[image.rgba[at]];
        }
    }
}

/// In linear light, from some of the texels.
double total_light(const Image& image) {
    constexpr std::size_t kStride = 61;  // A prime, so that it visits every column.
    double sum = 0;
    for (std::size_t at = 0; at < image.rgba.size(); at += 4 * kStride) {
        sum += linear_of(image.rgba[at]) + linear_of(image.rgba[at + 1]) + linear_of(image.rgba[at + 2]);
    }
    return sum;
}

std::uint8_t mixed_bytes(unsigned under, unsigned over, unsigned share) {
    return static_cast<std::uint8_t>((under * (255 - share) + over * share + 127) / 255);
}

}  // namespace

PaintedPicture::PaintedPicture(std::shared_ptr<const Avatar> avatar, const PaintSheet& sheet,
                               std::vector<std::size_t> surfaces)
    : avatar_(std::move(avatar)),
      sheet_{sheet.surfaces, sheet.layout, sheet.holds_tint, PaintLayer::clear(sheet.layer.size), {}},
      surfaces_(std::move(surfaces)),
      mesh_(*avatar_, sheet.surfaces),
      size_(sheet.layer.size) {
    const Appearance& look = avatar_->surfaces[surfaces_.front()].appearance;
    if (!sheet.layout) {
        size_ = glm::max(size_, own_picture_size(*avatar_, look));
    }
    own_ = flattened(base_source(look, sheet.holds_tint), true);
    if (!look.shade || (look.shade->texture == look.base_texture && glm::vec3(look.base_colour) == glm::vec3(1))) {
        return;
    }
    const std::optional<TextureUse>& texture = look.shade->texture;
    own_shade_ = flattened({texture, look.shade->colour, sheet.holds_tint},
                           !texture || (look.base_texture && lie_alike(*texture, *look.base_texture)));
    // Paint is as much darker in the shade as the surface is on the whole, but keeps its own hue.
    constexpr double kDarkestShade = 0.25;
    const auto darkening = static_cast<float>(
        std::clamp((total_light(*own_shade_) + 1e-3) / (total_light(*own_) + 1e-3), kDarkestShade, 1.0));
    for (int code = 0; code < 256; ++code) {
        shaded_.push_back(srgb_of(linear_of(code) * darkening));
    }
}

bool PaintedPicture::is_for(const Avatar* avatar, const PaintSheet& sheet,
                            const std::vector<std::size_t>& surfaces) const {
    return avatar == avatar_.get() && surfaces == surfaces_ && sheet.surfaces == sheet_.surfaces &&
           sheet.layout == sheet_.layout && sheet.holds_tint == sheet_.holds_tint &&
           sheet.layer.size == sheet_.layer.size;
}

std::shared_ptr<const Image> PaintedPicture::flattened(const ColourSource& source, bool lies_as_base) const {
    std::shared_ptr<const Image> own = source.picture(*avatar_);
    if (sheet_.layout || source.tinted || !lies_as_base) {
        const auto colour_at = [&](std::size_t triangle, const glm::vec3& weights) {
            return source.at(*avatar_, mesh_.triangles[triangle], weights, own.get());
        };
        return std::make_shared<const Image>(SheetTexels(mesh_.corners_in(sheet_), size_).draw(colour_at, true));
    }
    if (own != nullptr && size_ == glm::ivec2(own->width, own->height) && source.factor == glm::vec3(1)) {
        return own;
    }
    Image image = own == nullptr ? plain_mask(size_)
                  : source.texture->nearest
                      ? resample(*own, {0, 0}, {own->width, own->height}, size_, Enlarge::kAsBlocks)
                      : resized(*own, size_);
    multiply_in_linear_light(image, source.factor);
    return std::make_shared<const Image>(std::move(image));
}

std::vector<std::uint16_t> PaintedPicture::find_regions(const Paint& paint) const {
    std::vector<std::pair<std::uint16_t, std::size_t>> triangles;  // Each one's region, and its place in the mesh.
    std::size_t first = 0;
    for (const std::size_t index : mesh_.surfaces) {
        const Surface& surface = avatar_->surfaces[index];
        const std::size_t count = surface.index_count / 3;
        const std::size_t own = std::ranges::find(surfaces_, index) - surfaces_.begin();
        const auto listed = paint.eyes.find(surface.name);
        const EyeTriangles eyes = listed != paint.eyes.end() && listed->second.size() == count
                                      ? listed->second
                                      : EyeTriangles(count, is_named_as_eye_or_mouth(surface.name));
        for (std::size_t triangle = 0; triangle < count && own < surfaces_.size(); ++triangle) {
            triangles.emplace_back(2 * own + (eyes[triangle] ? 1 : 0), first + triangle);
        }
        first += count;
    }
    // Eyes come first, so that a texel which they share with the coat is the coat's.
    std::ranges::stable_partition(triangles, [](const auto& triangle) { return triangle.first % 2 == 1; });
    const std::uint16_t usual = triangles.empty() ? 0 : triangles.back().first;
    if (std::ranges::all_of(triangles, [&](const auto& triangle) { return triangle.first == usual; })) {
        return {usual};
    }
    std::vector<std::uint16_t> regions(static_cast<std::size_t>(size_.x) * size_.y, usual);
    const SheetTexels texels(mesh_.corners_in(sheet_), size_);
    for (const auto& triangle : triangles) {
        texels.for_texels(triangle.second, {{0, 0}, size_}, [&](glm::ivec2 texel, const glm::vec3& /*weights*/) {
            regions[static_cast<std::size_t>(texel.y) * size_.x + texel.x] = triangle.first;
        });
    }
    return regions;
}

void PaintedPicture::recolour(const Paint& paint) {
    recoloured_ = own_;
    if (Recolourer(paint.recolours).empty()) {
        return;
    }
    if (regions_.empty()) {
        regions_ = find_regions(paint);
    }
    std::vector<Recolourer> by_region;
    for (const std::size_t surface : surfaces_) {
        for (const bool is_eye : {false, true}) {
            by_region.emplace_back(recolours_on(paint.recolours, avatar_->surfaces[surface].name, is_eye));
        }
    }
    Image image = *own_;
    bool changed = false;
    for (std::size_t texel = 0; texel < image.rgba.size() / 4; ++texel) {
        Recolourer& recolourer = by_region[regions_[regions_.size() == 1 ? 0 : texel]];
        changed = (!recolourer.empty() && recolourer.apply(&image.rgba[4 * texel])) || changed;
    }
    if (changed) {
        recoloured_ = std::make_shared<const Image>(std::move(image));
    }
}

PaintedPicture::Colours PaintedPicture::part(const TexelBox& box) const {
    constexpr int kCoverPerStep = 8;  // A recolour that moves a byte by 32 has replaced the colour.
    const glm::ivec2 size = box.max - box.min;
    Colours colours{Image::blank(size.x, size.y), own_shade_ ? Image::blank(size.x, size.y) : Image()};
    for (int y = box.min.y; y < box.max.y; ++y) {
        std::copy_n(recoloured_->pixel(box.min.x, y), 4 * size.x, colours.base.pixel(0, y - box.min.y));
        for (int x = box.min.x; x < box.max.x; ++x) {
            const Image* paint = layer_.tiles[layer_.tile_at({x, y})].get();
            const std::uint8_t* over =
                paint != nullptr ? paint->pixel(x % kPaintTileSide, y % kPaintTileSide) : nullptr;
            std::uint8_t* base = colours.base.pixel(x - box.min.x, y - box.min.y);
            int cover = over != nullptr ? over[3] : 0;
            for (int channel = 0; channel < 3 && over != nullptr; ++channel) {
                base[channel] = mixed_bytes(base[channel], over[channel], over[3]);
            }
            if (!own_shade_) {
                continue;
            }
            for (int channel = 0; channel < 3; ++channel) {
                const int moved = std::abs(recoloured_->pixel(x, y)[channel] - own_->pixel(x, y)[channel]);
                cover = std::clamp(kCoverPerStep * moved, cover, 255);
            }
            std::uint8_t* shade = colours.shade.pixel(x - box.min.x, y - box.min.y);
            for (int channel = 0; channel < 3; ++channel) {
                shade[channel] = mixed_bytes(own_shade_->pixel(x, y)[channel], shaded_[base[channel]], cover);
            }
            shade[3] = own_shade_->pixel(x, y)[3];
        }
    }
    return colours;
}

PaintedPicture::Colours PaintedPicture::tile(std::size_t index) const {
    return part({layer_.corner(index), glm::min(layer_.corner(index) + kPaintTileSide, size_)});
}

PaintedPicture::Changes PaintedPicture::update(const Paint& paint, const PaintLayer& layer) {
    const std::shared_ptr<const Image> old_ground = recoloured_;
    if (recolours_ != paint.recolours || eyes_ != paint.eyes) {
        regions_.resize(eyes_ == paint.eyes ? regions_.size() : 0);
        recolour(paint);
        recolours_ = paint.recolours;
        eyes_ = paint.eyes;
    }
    Changes changes{.all = recoloured_ != old_ground};
    if (std::exchange(given_layer_, layer) != layer) {
        const PaintLayer old = std::exchange(layer_, layer.resized(size_));
        for (std::size_t tile = 0; tile < old.tiles.size(); ++tile) {
            if (layer_.tiles[tile] != old.tiles[tile]) {
                changes.tiles.push_back(tile);
            }
        }
    }
    return changes;
}

}  // namespace floof
