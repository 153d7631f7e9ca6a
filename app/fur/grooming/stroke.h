#pragma once

#include <cstdint>
#include <vector>

#include "fur/grooming/canvas.h"

namespace floof {

enum class BrushKind {
    kComb,
    kLength,
    kSmooth,
    kShave,
    kRegrow,
    kMaskRed,
    kMaskGreen,
    kMaskBlue,
    kMaskAlpha,
    kStrandDensity,
    kStrandHeight,
};

struct Brush {
    BrushKind kind = BrushKind::kComb;
    float strength = 1;
    float falloff = 0.5F;  ///< The outer share of the radius, over which it fades.
    float value = 1;       ///< What it paints, 0..1. For the comb, how flat it lays the hair.
    bool symmetric = false;
};

/// One touch of a brush, on the Skin.
struct Dab {
    SkinPoint point;
    float radius = 0;
    glm::vec3 toward_eye{0, 0, 1};  ///< Skin that faces away from this is spared.
    glm::vec3 direction{0};         ///< Of the pointer's travel; a unit vector, or zero.
};

/// The same dab on the figure's other side; nothing if the model has no skin there.
std::optional<Dab> mirrored(const Skin& skin, const Dab& dab);

/// From a press to its release. Distances are measured in space, so seams and surfaces make no difference. A stroke
/// goes no further toward its value than its strength, however often it passes over a place.
class Stroke {
public:
    Stroke(Canvas& canvas, const Brush& brush, std::vector<Material> materials, Grooms grooms);

    void add(const Dab& dab);
    const Grooms& grooms() { return draft_.share(); }

private:
    /// A vertex under the brush.
    struct Touch {
        std::size_t surface = 0;
        std::uint32_t vertex = 0;
        float weight = 0;
        glm::vec3 direction{0};
    };

    float weight_at(const Dab& dab, const glm::vec3& offset, const glm::vec3& normal) const;
    std::vector<Touch> touches(std::span<const Dab> dabs) const;
    GroomPoint& point_of(const Touch& touch);
    void paint_points(std::span<const Touch> touched);
    void smooth_points(std::span<const Touch> touched);
    void paint_mask(const Dab& dab, int channel, float value);

    Brush brush_;
    GroomDraft draft_;
    /// How far the stroke has taken each vertex, and each texel of each surface, toward its value.
    std::vector<float> vertex_cover_;
    struct TexelCover {
        std::uint8_t cover = 0;
        std::uint8_t before = 0;
    };
    std::vector<std::vector<TexelCover>> texel_cover_;
};

}  // namespace floof
