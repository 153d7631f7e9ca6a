#include "tracking/inference/window_kernels.h"

namespace floof::inference {

/// DenseLayer does most of the work, and the rest is not worth building XNNPACK and the five libraries that it needs.
const WindowKernels& system_kernels() {
    return kPlainKernels;
}

}  // namespace floof::inference
