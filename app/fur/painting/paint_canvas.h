#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "fur/grooming/skin.h"
#include "fur/painting/sheet_mesh.h"
#include "fur/painting/sheet_texels.h"

namespace floof {

/// An avatar made ready for painting. It is slow to make, so make it on a worker and keep it as long as the avatar.
/// Its const members may be used from any thread.
class PaintCanvas {
public:
    struct Options {
        std::vector<Material> materials;  ///< They say whether the vertex colours tint, and which UVs a mask uses.
        bool keeps_uvs = false;           ///< Make no layouts, because the mesh may change while its UVs stay.
        std::vector<bool> eyes;           ///< Eyes and mouth, by the avatar's triangles, besides those named so.
        float texels_across = 1200;       ///< How fine a brush can be: texels along the diagonal of the avatar.
    };

    /// The surfaces that are painted together.
    struct Plan {
        SheetMesh mesh;
        PaintSheet blank;        ///< Their sheet, before any paint.
        glm::ivec2 own_size{0};  ///< For a sheet in the model's own UVs; 0 if those cannot hold a picture.
        bool smears = false;     ///< Its UVs are shared or collapsed, and Floof cannot replace them.
    };

    /// The sheets that `paint` has already keep their surfaces.
    PaintCanvas(std::shared_ptr<const Avatar> avatar, const Paint& paint, const Options& options);
    PaintCanvas(const PaintCanvas&) = delete;
    PaintCanvas& operator=(const PaintCanvas&) = delete;

    const std::shared_ptr<const Avatar>& avatar() const { return avatar_; }
    const Skin& skin() const { return skin_; }

    /// A picture avatar has none.
    const std::vector<Plan>& plans() const { return plans_; }
    std::size_t plan_of(std::size_t surface) const { return places_[surface].plan; }

    /// One of the avatar's triangles, as its SheetMesh numbers it.
    std::size_t triangle_in_plan(std::size_t surface, std::uint32_t triangle) const;

    bool is_eye_or_mouth(std::uint32_t triangle) const { return eyes_[triangle]; }

    /// A plan's sheet in `paint`; null if it has none that fits.
    const PaintSheet* find_sheet(std::size_t plan, const Paint& paint) const;

    /// That sheet or a blank one, in a layout and at a size that suit a brush.
    PaintSheet sheet_for_brush(std::size_t plan, const Paint& paint) const;
    std::shared_ptr<const SheetTexels> texels(std::size_t plan, const PaintSheet& sheet) const;

    /// The avatar's commonest colours, in sRGB.
    const std::vector<glm::vec3>& palette() const { return palette_; }

    /// Where a large picture's colours are read. The whole picture has to be decoded, which suits only a click.
    enum class Reading { kWorkingCopy, kWholePicture };

    /// In sRGB: the avatar's own colour at a point, and the paint that lies over it.
    glm::vec3 own_colour(const SkinPoint& point, Reading reading) const;
    glm::vec4 paint_at(const SkinPoint& point, const Paint& paint) const;

    /// The colour that the point has in the end.
    glm::vec3 shown_colour(const SkinPoint& point, const Paint& paint, Reading reading = Reading::kWholePicture) const;

    /// The index of the recolour for the colour at a point. One that changes nothing yet is added if there is none.
    /// Throws Error if the list is full.
    std::size_t pick_recolour(const SkinPoint& point, Paint& paint) const;

private:
    struct SurfacePlace {
        std::size_t plan = 0;
        std::size_t first_triangle = 0;
        bool tinted = false;
    };
    struct Prepared {
        std::shared_ptr<const PaintLayout> layout;
        std::shared_ptr<const SheetTexels> texels;
    };

    void add_plan(const std::vector<std::string>& names, const Paint& paint, const Options& options);
    std::vector<glm::vec3> sample_colours() const;

    std::shared_ptr<const Avatar> avatar_;
    Skin skin_;
    std::vector<SurfacePlace> places_;
    std::vector<bool> eyes_;
    std::vector<Plan> plans_;
    std::vector<Prepared> prepared_;  ///< By plan.
    std::vector<glm::vec3> palette_;
};

/// Which of the two UV sets the surfaces need for anything but their colours.
std::array<bool, 2> uv_sets_in_use(const SheetMesh& mesh, std::span<const Material> materials);

/// A layer that lies at the corners `from`, drawn again at those of `to`.
PaintLayer moved_layer(const PaintLayer& layer, std::span<const glm::vec2> from, const SheetTexels& to);

/// Those of the list that act on a part of a surface.
std::vector<Recolour> recolours_on(std::span<const Recolour> recolours, std::string_view surface, bool is_eye_or_mouth);

}  // namespace floof
