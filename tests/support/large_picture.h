#pragma once

#include "core/image.h"

namespace floof::test {

/// Large enough for a model to keep it encoded. Its columns are black and white in turn, which no smaller copy shows.
inline Image striped_large_picture(int width = 2056, int height = 2048) {
    Image image = Image::blank(width, height);
    for (std::size_t at = 0; at < image.rgba.size(); ++at) {
        image.rgba[at] = at % 4 == 3 || at / 4 % 2 == 1 ? 255 : 0;
    }
    return image;
}

}  // namespace floof::test
