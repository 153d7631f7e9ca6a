#include "fur/painting/sheet_layout.h"

#include <map>
#include <numeric>

#include "fur/groom_texels.h"
#include "fur/grooming/atlas.h"
#include "fur/grooming/groups.h"
#include "fur/painting/sheet_texels.h"

namespace floof {
namespace {

using SheetTriangles = std::vector<std::uint32_t>;  // Numbered as in the SheetMesh.

constexpr int kLargestEnlargedSide = 2048;

class SheetPlanner {
public:
    SheetPlanner(const Skin& skin, const SheetMesh& mesh, float texel_width)
        : skin_(skin), mesh_(mesh), texel_area_(texel_width * texel_width), uvs_(mesh.own_corners()) {
        constexpr int kSmallestSide = 64;
        SheetTriangles all(mesh.triangles.size());
        std::iota(all.begin(), all.end(), 0);
        area_ = area_of(all);
        own_size_ = own_picture_size(mesh.avatar, mesh.look());
        while (2 * std::max(own_size_.x, own_size_.y) <= kLargestEnlargedSide &&
               (own_size_.x < kSmallestSide || texels_of(all, own_size_) * texel_area_ < area_)) {
            own_size_ *= 2;
        }
    }

    glm::ivec2 own_size() const { return own_size_; }

    SheetLayout plan() {
        constexpr float kNegligible = 0.002F;
        constexpr float kHopeless = 0.7F;
        for (const SheetTriangles& island : sound_islands()) {
            place(island);
        }
        SheetLayout layout{.own_size = own_size_, .size = own_size_};
        if (area_ - (pages_.empty() ? 0 : area_of(pages_[0].triangles)) <= kNegligible * area_) {
            return layout;
        }
        layout.flattened_share = area_of(flattened_) / area_;
        if (layout.flattened_share > kHopeless) {
            for (const Page& page : std::exchange(pages_, {})) {
                flattened_.insert(flattened_.end(), page.triangles.begin(), page.triangles.end());
            }
        }
        layout.size = {0, 0};
        layout.corners.resize(uvs_.size());
        for (const Page& page : pages_) {
            add_page(page.triangles, layout);
        }
        if (!flattened_.empty()) {
            add_flattened(layout);
        }
        for (glm::vec2& corner : layout.corners) {
            corner /= glm::vec2(layout.size);
        }
        return layout;
    }

private:
    struct Page {
        SheetTriangles triangles;
        std::vector<bool> taken;  ///< For each cell of grid().
    };

    /// Overlaps are looked for at this size.
    glm::ivec2 grid() const { return glm::min(own_size_, 1024); }

    TexelTriangle in_texels(std::uint32_t triangle, glm::ivec2 size) const {
        return {&uvs_[std::size_t{3} * triangle], size};
    }

    float area_of(std::span<const std::uint32_t> triangles) const {
        double area = 0;
        for (const std::uint32_t triangle : triangles) {
            area += glm::length(skin_.welded.area_vector(mesh_.triangles[triangle])) / 2;
        }
        return static_cast<float>(area);
    }

    float texels_of(std::span<const std::uint32_t> triangles, glm::ivec2 size) const {
        double texels = 0;
        for (const std::uint32_t triangle : triangles) {
            texels += std::abs(in_texels(triangle, size).double_area) / 2;
        }
        return static_cast<float>(texels);
    }

    bool is_sound(std::uint32_t triangle) const {
        constexpr float kCoarsest = 100;  // Texels ten times as wide as they should be.
        constexpr float kOverhang = 0.004F;
        const auto inside = [](glm::vec2 uv) {
            return glm::all(glm::lessThan(glm::abs(uv - 0.5F), glm::vec2(0.5F + kOverhang)));
        };
        return std::ranges::all_of(std::span(uvs_).subspan(std::size_t{3} * triangle, 3), inside) &&
               texels_of({&triangle, 1}, own_size_) * kCoarsest * texel_area_ >= area_of({&triangle, 1});
    }

    /// Joins the triangles whose corners are at one point of the skin and have the same `key_of(triangle, corner)`.
    template <typename KeyOf>
    std::vector<SheetTriangles> joined(const SheetTriangles& triangles, const KeyOf& key_of) const {
        Groups groups(mesh_.triangles.size());
        std::map<std::array<int, 4>, std::uint32_t> first_with;
        for (const std::uint32_t triangle : triangles) {
            for (int corner = 0; corner < 3; ++corner) {
                const glm::ivec3 key = key_of(triangle, corner);
                const auto point = static_cast<int>(skin_.welded.triangles[mesh_.triangles[triangle]][corner]);
                groups.join(first_with.try_emplace({point, key.x, key.y, key.z}, triangle).first->second, triangle);
            }
        }
        std::map<std::uint32_t, SheetTriangles> by_group;
        for (const std::uint32_t triangle : triangles) {
            by_group[groups.of(triangle)].push_back(triangle);
        }
        std::vector<SheetTriangles> islands;
        islands.reserve(by_group.size());
        for (auto& [group, island] : by_group) {
            islands.push_back(std::move(island));
        }
        std::ranges::stable_sort(islands, std::greater(), &SheetTriangles::size);
        return islands;
    }

    /// The halves of a mirrored island meet at its fold, but wind in opposite ways.
    std::vector<SheetTriangles> sound_islands() {
        constexpr float kUvSteps = 65536;
        SheetTriangles sound;
        for (std::uint32_t triangle = 0; triangle < mesh_.triangles.size(); ++triangle) {
            (is_sound(triangle) ? sound : flattened_).push_back(triangle);
        }
        return joined(sound, [&](std::uint32_t triangle, int corner) {
            return glm::ivec3(glm::round(uvs_[3 * triangle + corner] * kUvSteps),
                              in_texels(triangle, own_size_).double_area < 0);
        });
    }

    /// Puts an island on the first page where it overlaps nothing, or else among those to be laid flat.
    void place(const SheetTriangles& island) {
        constexpr std::size_t kTolerated = 200;  // One cell in so many may be shared.
        constexpr int kWidestPages = 8192;
        std::vector<std::uint32_t> cells;
        for (const std::uint32_t triangle : island) {
            const TexelTriangle at = in_texels(triangle, grid());
            at.for_texels_near(0, {{0, 0}, grid()}, [&](glm::ivec2 cell) {
                if (glm::all(glm::greaterThan(at.weights_at(cell), glm::vec3(1e-3F)))) {
                    cells.push_back(cell.y * grid().x + cell.x);
                }
            });
        }
        std::ranges::sort(cells);
        const bool overlaps_itself = std::ranges::unique(cells).size() * kTolerated > cells.size();
        const std::size_t most_pages = std::clamp(kWidestPages / own_size_.x, 1, 4);
        for (std::size_t index = 0; index < most_pages && !overlaps_itself; ++index) {
            if (index == pages_.size()) {
                pages_.push_back({.taken = std::vector<bool>(static_cast<std::size_t>(grid().x) * grid().y)});
            }
            Page& page = pages_[index];
            const std::size_t shared =
                std::ranges::count_if(cells, [&](std::uint32_t cell) { return page.taken[cell]; });
            if (shared * kTolerated <= cells.size()) {
                page.triangles.insert(page.triangles.end(), island.begin(), island.end());
                std::ranges::for_each(cells, [&](std::uint32_t cell) { page.taken[cell] = true; });
                return;
            }
        }
        flattened_.insert(flattened_.end(), island.begin(), island.end());
    }

    /// Adds the part of the picture that the triangles use, at the layout's right. Its corners are still in texels.
    void add_page(const SheetTriangles& triangles, SheetLayout& layout) const {
        Bounds used;
        for (const std::uint32_t triangle : triangles) {
            for (int corner = 0; corner < 3; ++corner) {
                used.add({uvs_[3 * triangle + corner] * glm::vec2(own_size_), 0});
            }
        }
        const auto gutter = static_cast<float>(paint_gutter(own_size_));
        const glm::vec2 first = glm::floor(glm::vec2(used.min)) - gutter;
        const glm::ivec2 size = glm::ceil(glm::vec2(used.max)) + gutter - first;
        for (const std::uint32_t triangle : triangles) {
            for (std::uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner) {
                layout.corners[corner] = uvs_[corner] * glm::vec2(own_size_) - first + glm::vec2(layout.size.x, 0);
            }
        }
        layout.size = {layout.size.x + size.x, std::max(layout.size.y, size.y)};
    }

    /// Patches are cut wherever the colour jumps, as between the cells of a palette, so that those edges stay sharp.
    /// The atlas joins by position, so each region of colour is moved aside a little to part it from the others.
    void add_flattened(SheetLayout& layout) const {
        constexpr float kColourSteps = 32;
        constexpr float kInset = 0.001F;
        constexpr float kFilled = 0.4F;
        constexpr std::size_t kShiftsEachWay = 32;
        const ColourSource source = base_source(mesh_.look(), true);
        const std::shared_ptr<const Image> picture = source.picture(mesh_.avatar);
        const std::vector<SheetTriangles> regions = joined(flattened_, [&](std::uint32_t triangle, int corner) {
            glm::vec3 weights(kInset);
            weights[corner] = 1 - 2 * kInset;
            return glm::ivec3(source.at(mesh_.avatar, mesh_.triangles[triangle], weights, picture.get()) *
                              kColourSteps);
        });
        std::vector<Vertex> vertices;
        std::vector<std::uint32_t> corners;
        for (std::size_t region = 0; region < regions.size(); ++region) {
            const glm::vec3 shift(region % kShiftsEachWay, region / kShiftsEachWay % kShiftsEachWay,
                                  region / kShiftsEachWay / kShiftsEachWay);
            for (const std::uint32_t triangle : regions[region]) {
                for (int corner = 0; corner < 3; ++corner) {
                    vertices.push_back(skin_.rest[skin_.corner(mesh_.triangles[triangle], corner)]);
                    vertices.back().position += shift * skin_.size / static_cast<float>(kShiftsEachWay);
                    corners.push_back(3 * triangle + corner);
                }
            }
        }
        const float texels = std::max(area_of(flattened_) / texel_area_,
                                      texels_of(flattened_, own_picture_size(mesh_.avatar, mesh_.look())));
        int side = 64;
        while (side < kLargestEnlargedSide && kFilled * static_cast<float>(side * side) < texels) {
            side *= 2;
        }
        std::vector<std::uint32_t> indices(vertices.size());
        std::iota(indices.begin(), indices.end(), 0);
        const std::vector<glm::vec2> atlas = lay_out_atlas(vertices, indices, side);
        for (std::size_t at = 0; at < atlas.size(); ++at) {
            layout.corners[corners[at]] = atlas[at] * static_cast<float>(side) + glm::vec2(layout.size.x, 0);
        }
        layout.size = {layout.size.x + side, std::max(layout.size.y, side)};
    }

    const Skin& skin_;
    const SheetMesh& mesh_;
    float texel_area_;  ///< Of the skin that one texel should cover.
    std::vector<glm::vec2> uvs_;
    float area_ = 0;
    glm::ivec2 own_size_{1};
    std::vector<Page> pages_;
    SheetTriangles flattened_;
};

}  // namespace

SheetLayout lay_out_sheet(const Skin& skin, const SheetMesh& mesh, float texel_width) {
    SheetLayout layout = SheetPlanner(skin, mesh, texel_width).plan();
    layout.size = glm::min(layout.size, kLargestPaintLayer);
    return layout;
}

glm::ivec2 own_paint_size(const Skin& skin, const SheetMesh& mesh, float texel_width) {
    return SheetPlanner(skin, mesh, texel_width).own_size();
}

}  // namespace floof
