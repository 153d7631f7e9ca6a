#include "fur/painting/sheet_mesh.h"

#include <algorithm>
#include <glm/glm.hpp>

#include "core/srgb_bytes.h"
#include "core/working_copy.h"
#include "fur/groom_texels.h"

namespace floof {
namespace {

/// The coordinate that sample_image(), which repeats, reads as the texture's own sampler would.
float sampled_coordinate(float coordinate, Wrap wrap, bool nearest, int texels) {
    const auto count = static_cast<float>(texels);
    if (wrap != Wrap::kRepeat) {
        const float folded = wrap == Wrap::kMirror ? 1 - std::abs(1 - 2 * glm::fract(coordinate / 2)) : coordinate;
        coordinate = std::clamp(folded, 0.5F / count, 1 - 0.5F / count);
    }
    return nearest ? (std::floor(coordinate * count) + 0.5F) / count : coordinate;
}

}  // namespace

SheetMesh::SheetMesh(const Avatar& model, std::span<const std::string> names) : avatar(model) {
    for (const std::string& name : names) {
        const auto surface = std::ranges::find(avatar.surfaces, name, &Surface::name);
        if (surface == avatar.surfaces.end()) {
            continue;
        }
        surfaces.push_back(surface - avatar.surfaces.begin());
        for (std::uint32_t triangle = 0; triangle < surface->index_count / 3; ++triangle) {
            triangles.push_back(surface->first_index / 3 + triangle);
        }
    }
}

std::vector<glm::vec2> SheetMesh::own_corners() const {
    std::vector<glm::vec2> corners;
    for (const std::size_t index : surfaces) {
        const Surface& surface = avatar.surfaces[index];
        const TextureUse use = surface.appearance.base_texture.value_or(TextureUse());
        const glm::vec2 repeats(use.wrap_u == Wrap::kRepeat, use.wrap_v == Wrap::kRepeat);
        for (std::uint32_t first = 0; first < surface.index_count; first += 3) {
            glm::mat3x2 uvs;
            for (int corner = 0; corner < 3; ++corner) {
                const Vertex& at = avatar.mesh.vertices[avatar.mesh.indices[surface.first_index + first + corner]];
                uvs[corner] = use.uv_transform * glm::vec3(at.uv[use.uv_set], 1);
            }
            const glm::vec2 tile = glm::floor(uvs * glm::vec3(1.0F / 3)) * repeats;
            corners.insert(corners.end(), {uvs[0] - tile, uvs[1] - tile, uvs[2] - tile});
        }
    }
    return corners;
}

std::vector<glm::vec2> SheetMesh::corners_in(const PaintSheet& sheet) const {
    return sheet.layout ? sheet.layout->corners : own_corners();
}

std::uint32_t SheetMesh::hash() const {
    std::uint32_t hash = 2166136261U;  // FNV-1a, by whole numbers.
    for (const std::size_t index : surfaces) {
        const Surface& surface = avatar.surfaces[index];
        for (const std::uint32_t at :
             std::span(avatar.mesh.indices).subspan(surface.first_index, surface.index_count)) {
            hash = (hash ^ (at - surface.first_vertex)) * 16777619U;
        }
    }
    return hash;
}

bool SheetMesh::fits(const PaintSheet& sheet) const {
    return !surfaces.empty() && !avatar.drawing &&
           (!sheet.layout ||
            (sheet.layout->corners.size() == 3 * triangles.size() && sheet.layout->mesh_hash == hash()));
}

bool have_same_colours(const Appearance& one, const Appearance& other) {
    return one.base_texture == other.base_texture && glm::vec3(one.base_colour) == glm::vec3(other.base_colour) &&
           one.shade.has_value() == other.shade.has_value() &&
           (!one.shade || (one.shade->texture == other.shade->texture && one.shade->colour == other.shade->colour));
}

std::shared_ptr<const Image> ColourSource::picture(const Avatar& avatar) const {
    return texture ? at_full_size(avatar.images[texture->image]) : nullptr;
}

glm::vec4 ColourSource::at(const Avatar& avatar, std::uint32_t triangle, const glm::vec3& weights,
                           const Image* whole) const {
    glm::vec2 uv(0);
    glm::vec3 tint(0);
    for (int corner = 0; corner < 3; ++corner) {
        const Vertex& vertex = avatar.mesh.vertices[avatar.mesh.indices[std::size_t{3} * triangle + corner]];
        uv += weights[corner] * vertex.uv[texture ? texture->uv_set : 0];
        tint += weights[corner] * glm::clamp(glm::vec3(vertex.colour), 0.0F, 1.0F);
    }
    glm::vec4 colour(1);
    if (texture) {
        const Image& image = whole != nullptr ? *whole : avatar.images[texture->image];
        const glm::vec2 place = texture->uv_transform * glm::vec3(uv, 1);
        colour = sample_image(image, {sampled_coordinate(place.x, texture->wrap_u, texture->nearest, image.width),
                                      sampled_coordinate(place.y, texture->wrap_v, texture->nearest, image.height)});
    }
    if (const glm::vec3 scale = tinted ? factor * tint : factor; scale != glm::vec3(1)) {
        for (int channel = 0; channel < 3; ++channel) {
            const float linear = linear_of(static_cast<std::uint8_t>(std::lround(255 * colour[channel])));
            colour[channel] = static_cast<float>(srgb_of(std::clamp(linear * scale[channel], 0.0F, 1.0F))) / 255;
        }
    }
    return colour;
}

glm::ivec2 own_picture_size(const Avatar& avatar, const Appearance& look) {
    return look.base_texture ? full_size_of(avatar.images[look.base_texture->image]) : glm::ivec2(1);
}

}  // namespace floof
