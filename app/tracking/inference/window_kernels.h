#pragma once

#include <array>

#include "tracking/inference/steps.h"

namespace floof::inference {

/// The padding along one axis, once the sizes are known to agree.
struct Margins {
    Margins(int input, int output, int window, int stride, bool padded);

    int before;
    int after;
};

/// How a window moves over a node's input. Throws Error if its tensors do not fit that.
struct Sweep {
    Sweep(const BoundNode& bound, int window_height, int window_width);

    Window window;
    std::array<int, kMaxRank> in;
    std::array<int, kMaxRank> out;
    Margins rows;
    Margins columns;
    float lowest;
};

/// Each makes the step for a node that has been checked. They may read up to a cache line past a tensor's end.
struct WindowKernels {
    Step (*convolve)(const BoundNode& bound, const Sweep& sweep);
    Step (*convolve_depthwise)(const BoundNode& bound, const Sweep& sweep);
    Step (*max_pool)(const BoundNode& bound, const Sweep& sweep);
    Step (*resize)(const BoundNode& bound);
};

/// Floof's own loops, which need no library.
extern const WindowKernels kPlainKernels;

/// XNNPACK's, on a system that has it.
const WindowKernels& system_kernels();

}  // namespace floof::inference
