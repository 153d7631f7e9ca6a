#pragma once

#include "avatar/character.h"
#include "material/material.h"

namespace floof {

/// A surface's fur under the expressions that are on.
struct ChangedFur {
    Material material;
    float length = 1;  ///< As in SurfaceLook.
    float bristle = 0;
};

struct Wearer {
    float height = 1;
    bool is_drawing = false;  ///< Then all of its fur is baked, whatever the section.
};

/// Colours, light, motion and length fade smoothly. What a renderer would have to grow or bake again, such as the
/// pattern, changes just once, half-way. Bare surfaces stay bare.
ChangedFur changed_fur(const Material& own, const Character& character, const NamedWeights& expressions,
                       const Wearer& wearer);

}  // namespace floof
