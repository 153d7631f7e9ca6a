#pragma once

#include <glm/vec4.hpp>
#include <vector>

namespace floof {

struct FibreOptics {
    float gloss = 0.5F;
    float cuticle_tilt = 3;  ///< Degrees.
    float refraction = 1.55F;

    bool operator==(const FibreOptics&) const = default;
};

/// How a clear fibre scatters light (Marschner et al., 2003), with R, TT and TRT in x, y and z. A lobe is the product
/// of the two tables, for each unit of solid angle. Longer paths are counted with TRT, so the three sum to all the
/// light. The fibre's colour is left to the shader, as it comes from the base texture.
///
/// Angles are from the plane across the fibre. Both tables are sampled at the middles of their texels, and their rows
/// run over the sine of the eye's angle, from -1 to 1.
struct MarschnerTables {
    static constexpr int kSide = 64;

    explicit MarschnerTables(const FibreOptics& optics);

    /// Columns run over the sine of the light's angle, from -1 to 1. w is R's share of the light.
    std::vector<glm::vec4> longitudinal;
    /// Columns run over the turn around the fibre from the eye to the light, from 0 to pi. w is TT's share.
    std::vector<glm::vec4> azimuthal;
};

}  // namespace floof
