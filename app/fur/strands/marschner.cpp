#include "fur/strands/marschner.h"

#include <algorithm>
#include <array>
#include <glm/glm.hpp>
#include <numbers>
#include <span>

namespace floof {
namespace {

constexpr int kSide = MarschnerTables::kSide;
constexpr float kPi = std::numbers::pi_v<float>;

/// 0..1.
float middle_of(int texel) {
    return (static_cast<float>(texel) + 0.5F) / kSide;
}

float fresnel(float cosine, float index) {
    const float inside = std::sqrt(1 - (1 - cosine * cosine) / (index * index));
    const float parallel = (index * cosine - inside) / (index * cosine + inside);
    const float perpendicular = (cosine - index * inside) / (cosine + index * inside);
    return (parallel * parallel + perpendicular * perpendicular) / 2;
}

/// Scales each lobe of a row so that it integrates to its share, over a range of that width.
void normalise(std::span<glm::vec4> row, float range, const glm::vec3& shares) {
    glm::vec3 sum(1e-30F);
    for (const glm::vec4& texel : row) {
        sum += glm::vec3(texel) * (range / kSide);
    }
    for (glm::vec4& texel : row) {
        texel *= glm::vec4(shares / sum, 1);
    }
}

/// Gaussians of the half angle, shifted and widened in the ratios of the paper's table 1.
void fill_longitudinal(std::span<glm::vec4> row, float eye_angle, const FibreOptics& optics) {
    const glm::vec3 shifts = glm::radians(optics.cuticle_tilt) * glm::vec3(-1, 0.5F, 1.5F);
    const glm::vec3 widths = glm::radians(15 * std::exp2(-2.2F * optics.gloss)) * glm::vec3(1, 0.5F, 2);
    for (int column = 0; column < kSide; ++column) {
        const float half_angle = (std::asin(2 * middle_of(column) - 1) + eye_angle) / 2;
        // No narrower than the table can hold.
        const glm::vec3 off = (half_angle - shifts) / glm::max(widths, 0.04F);
        row[column] = {glm::exp(-0.5F * off * off), 0};
    }
    normalise(row, 2, glm::vec3(1));
}

/// Follows rays across the fibre's width and blurs where they leave, which also softens the caustics
/// (d'Eon et al., 2011). Returns each lobe's share of the light.
glm::vec3 fill_azimuthal(std::span<glm::vec4> row, float eye_angle, const FibreOptics& optics) {
    const float sine = std::sin(eye_angle);
    const float index_across = std::sqrt(optics.refraction * optics.refraction - sine * sine) / std::cos(eye_angle);
    std::array<glm::vec3, kSide> sharp{};
    glm::vec3 shares(0);
    for (int ray = 0; ray < kSide; ++ray) {
        const float entering = std::asin(middle_of(ray));
        const float inside = std::asin(middle_of(ray) / index_across);
        const float reflected = fresnel(std::cos(eye_angle) * std::cos(entering), optics.refraction);
        const glm::vec3 leaving(reflected, (1 - reflected) * (1 - reflected), reflected * (1 - reflected));
        shares += leaving / static_cast<float>(kSide);
        for (int lobe = 0; lobe < 3; ++lobe) {
            const float turn = static_cast<float>(lobe) * (2 * inside + kPi) - 2 * entering;
            const float folded = std::abs(std::remainder(turn, 2 * kPi));
            sharp[std::min(static_cast<int>(folded / kPi * kSide), kSide - 1)][lobe] += leaving[lobe];
        }
    }
    std::array<float, 2 * kSide + 1> blur{};
    const float width = glm::mix(0.6F, 0.25F, optics.gloss) * kSide / kPi;
    for (int apart = 0; apart < std::ssize(blur); ++apart) {
        const float off = static_cast<float>(std::min(apart, 2 * kSide - apart)) / width;
        blur[apart] = std::exp(-0.5F * off * off);
    }
    for (int column = 0; column < kSide; ++column) {
        for (int from = 0; from < kSide; ++from) {
            row[column] += glm::vec4(sharp[from], 0) * (blur[std::abs(column - from)] + blur[column + from + 1]);
        }
    }
    normalise(row, 2 * kPi, shares);  // Each column stands for both sides of the fibre.
    return shares;
}

}  // namespace

MarschnerTables::MarschnerTables(const FibreOptics& optics)
    : longitudinal(std::size_t{kSide} * kSide), azimuthal(std::size_t{kSide} * kSide) {
    for (std::size_t row = 0; row < kSide; ++row) {
        const float eye_angle = std::asin(2 * middle_of(static_cast<int>(row)) - 1);
        const std::span along = std::span(longitudinal).subspan(row * kSide, kSide);
        const std::span around = std::span(azimuthal).subspan(row * kSide, kSide);
        fill_longitudinal(along, eye_angle, optics);
        const glm::vec3 shares = fill_azimuthal(around, eye_angle, optics);
        for (int column = 0; column < kSide; ++column) {
            along[column].w = shares.x;
            around[column].w = shares.y;
        }
    }
}

}  // namespace floof
