#pragma once

#include "avatar/surface.h"

namespace floof {

/// How a surface looks at one moment. It may change in every frame, so drawing it must rebuild nothing.
struct SurfaceLook {
    Appearance appearance;  ///< The surface's own, but for its colours and its textures' transforms.
    bool hidden = false;
    float fur_length = 1;  ///< Multiplies the length of every kind of fur.
    float bristle = 0;     ///< 0..1: how much of the comb and of gravity is taken away, so that hair stands on end.
};

}  // namespace floof
