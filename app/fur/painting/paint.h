#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "fur/painting/paint_layer.h"
#include "fur/painting/recolour.h"

namespace floof {

/// UVs that Floof made for a sheet, because the model's own are shared, collapsed or missing.
struct PaintLayout {
    std::vector<glm::vec2> corners;  ///< One for each index of the sheet's surfaces, in their order.
    int uv_set = 1;                  ///< The one that they take the place of when drawing.
    std::uint32_t mesh_hash = 0;     ///< Of the triangles that they were made for.
};

/// A sheet's picture that was exported, and whose later changes are taken in as paint.
struct PictureLink {
    std::filesystem::path file;              ///< Absolute, on the system that chose it. Empty if there is no link.
    std::shared_ptr<const std::string> png;  ///< The version that was last written or taken in.
    bool in_own_uvs = true;                  ///< Otherwise it lies in the sheet's layout.

    bool operator==(const PictureLink&) const = default;
};

/// The paint on the surfaces that share one colour picture.
struct PaintSheet {
    std::vector<std::string> surfaces;
    std::shared_ptr<const PaintLayout> layout;  ///< Null if it lies as that picture does.
    bool holds_tint = false;                    ///< The vertex colours go into the picture, under the paint.
    PaintLayer layer;
    PictureLink link;

    bool operator==(const PaintSheet&) const = default;
};

/// Which of a surface's triangles are eyes or mouth.
using EyeTriangles = std::vector<bool>;

/// All that the user has laid over an avatar's own colours: first the recolours, and on those the sheets.
struct Paint {
    static constexpr std::size_t kMostRecolours = 32;

    /// Null if the surface is on none.
    const PaintSheet* sheet_of(std::string_view surface) const;

    /// Takes the place of any sheet that has one of its surfaces.
    void put(PaintSheet sheet);

    bool empty() const { return sheets.empty() && recolours.empty(); }
    bool operator==(const Paint&) const = default;

    std::vector<PaintSheet> sheets;
    std::vector<Recolour> recolours;
    /// For recolours, by surface. One that is not listed goes by its name.
    std::map<std::string, EyeTriangles> eyes;
};

/// Whether the name says that a surface is an eye, or part of the mouth.
bool is_named_as_eye_or_mouth(std::string_view surface);

}  // namespace floof
