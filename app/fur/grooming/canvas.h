#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "fur/groom_texels.h"
#include "fur/grooming/skin.h"

namespace floof {

/// An avatar made ready for grooming. It is slow to make, so keep it from stroke to stroke.
class Canvas {
public:
    explicit Canvas(std::shared_ptr<const Avatar> avatar);

    const std::shared_ptr<const Avatar>& avatar() const { return avatar_; }
    const Skin& skin() const { return skin_; }

    /// The texels of the groom's mask, after giving it a plain one if it has none.
    const TexelMap& prepare_mask(std::size_t surface, SurfaceGroom& groom);

private:
    struct Prepared {
        SurfaceGroom plain;
        std::shared_ptr<const MaskLayout> layout;  ///< With `side`, what `texels` were made for.
        glm::ivec2 side{0};
        std::optional<TexelMap> texels;
    };

    std::shared_ptr<const Avatar> avatar_;
    Skin skin_;
    std::vector<Prepared> prepared_;
};

/// Grooms while they are being changed. A surface's points or mask are copied when they are first asked for.
class GroomDraft {
public:
    GroomDraft(Canvas& canvas, std::vector<Material> materials, Grooms grooms);

    const Skin& skin() const { return canvas_.skin(); }
    bool has_fur(std::size_t surface) const { return !is_bare(materials_[surface]); }

    std::vector<GroomPoint>& points(std::size_t surface);
    Image& mask(std::size_t surface);

    /// Those of one triangle of the avatar, in the mask() of its surface.
    std::span<const Texel> texels(std::size_t surface, std::uint32_t triangle);

    /// Takes the preset's mask into the painted one, so that a brush can raise its channels as well as lower them.
    void absorb_preset_mask(std::size_t surface);

    /// The grooms as they stand. What has not changed since the last call keeps its pointer.
    const Grooms& share();

private:
    struct Working {
        SurfaceGroom groom;
        Image mask;
        const TexelMap* texels = nullptr;
        bool touched = false;
    };

    Canvas& canvas_;
    std::vector<Material> materials_;
    Grooms shared_;
    std::vector<Working> working_;
};

}  // namespace floof
