#pragma once

#include "core/image.h"
#include "fur/sprite/field.h"

namespace floof {

/// The parts of a drawing that fur would make unreadable. Each is 0..255.
struct Details {
    Bytes features;  ///< Eyes, nose, mouth and the lines within the figure.
    Bytes outline;   ///< The line round the figure, if it has one.
};

struct DetailScale {
    float figure = 1;       ///< Texels along the figure's longer side.
    float drawn_pixel = 1;  ///< Texels in one pixel of the file.
    float eagerness = 1;    ///< `sprite.keep_details`.
};

/// Finds lines, as strokes darker or lighter than both their sides, and features, as small islands of colour with a
/// strong edge. `depth` is each texel's distance from the clear background.
Details find_details(const Image& picture, const Distances& depth, const DetailScale& scale);

}  // namespace floof
