#pragma once

#include "core/image.h"

namespace floof {

/// How alike two straight-alpha pictures of one size are.
struct PictureMatch {
    /// After reducing both, premultiplied, by 4x4 boxes: the mean and the worst difference of a channel, 0..255,
    /// over the pixels that either covers.
    double mean_error = 0;
    double worst_error = 0;
    /// At full size: of the pixels that either covers by half or more, the share that both do.
    double outline_overlap = 1;
};

PictureMatch match_pictures(const Image& a, const Image& b);

}  // namespace floof
