#pragma once

#include <optional>
#include <span>
#include <vector>

#include "avatar/avatar.h"
#include "fur/painting/paint.h"

namespace floof {

/// The triangles of a sheet's surfaces, in the order of its layout.
struct SheetMesh {
    /// Leaves out the surfaces that the avatar does not have. The avatar must outlive it.
    SheetMesh(const Avatar& model, std::span<const std::string> names);

    /// The first surface's.
    const Appearance& look() const { return avatar.surfaces[surfaces.front()].appearance; }

    const Vertex& vertex(std::size_t triangle, int corner) const {
        return avatar.mesh.vertices[avatar.mesh.indices[std::size_t{3} * triangles[triangle] + corner]];
    }

    /// Where each corner lies in its surface's colour picture. Each triangle of a picture that repeats is moved into
    /// the first tile.
    std::vector<glm::vec2> own_corners() const;

    /// The sheet's layout, or else own_corners().
    std::vector<glm::vec2> corners_in(const PaintSheet& sheet) const;

    /// It changes when the triangles are joined or ordered differently.
    std::uint32_t hash() const;

    /// Whether the sheet can be drawn on these triangles.
    bool fits(const PaintSheet& sheet) const;

    const Avatar& avatar;
    std::vector<std::size_t> surfaces;
    std::vector<std::uint32_t> triangles;  ///< Numbered as in the avatar's mesh.
};

/// Whether two surfaces take their colours from the same pictures in the same way, so that one picture can serve both.
bool have_same_colours(const Appearance& one, const Appearance& other);

/// A colour texture and its factor.
struct ColourSource {
    std::optional<TextureUse> texture;
    glm::vec3 factor{1};  ///< Linear.
    bool tinted = false;  ///< The vertex colours multiply it too.

    /// The texture at its full size; null if there is none. The avatar must outlive it.
    std::shared_ptr<const Image> picture(const Avatar& avatar) const;

    /// At a point of one of the avatar's triangles, in sRGB, with the texture's alpha. Without `whole`, which comes
    /// from picture(), a large texture is read from its working copy.
    glm::vec4 at(const Avatar& avatar, std::uint32_t triangle, const glm::vec3& weights,
                 const Image* whole = nullptr) const;
};

inline ColourSource base_source(const Appearance& look, bool tinted) {
    return {look.base_texture, look.base_colour, tinted};
}

/// The size of the surface's colour picture; 1 by 1 if it has none.
glm::ivec2 own_picture_size(const Avatar& avatar, const Appearance& look);

}  // namespace floof
