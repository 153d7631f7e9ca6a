// Convolutions, pools and resizes, which are nearly all of the work. They are checked here, and run by DenseLayer or
// by WindowKernels.
#include <limits>

#include "tracking/inference/dense_layer.h"
#include "tracking/inference/window_kernels.h"

namespace floof::inference {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr int kWidestWindow = 16;

/// Lays out, for one row of the output, the window under each of its pixels.
struct WindowGatherer {
    const float* picture;
    Sweep sweep;

    void gather(int row, float* out) const {
        const auto [batch, height, width, channels] = sweep.in;
        const Window& window = sweep.window;
        const int run = window.width * channels;
        for (int line = 0; line < window.height; ++line) {
            const int y = row * window.stride_y + line - sweep.rows.before;
            for (int column = 0; column < sweep.out[2]; ++column) {
                const int x = column * window.stride_x - sweep.columns.before;
                float* to = out + (column * window.height + line) * run;
                const int first = std::max(x, 0);
                const int count = y >= 0 && y < height ? std::min(x + window.width, width) - first : 0;
                if (count < window.width) {
                    std::fill_n(to, run, 0.0F);
                }
                if (count > 0) {
                    std::copy_n(picture + (y * width + first) * channels, count * channels,
                                to + (first - x) * channels);
                }
            }
        }
    }
};

DenseLayer make_dense_layer(const BoundNode& bound) {
    const std::vector<float>& bias = bound.input(2).weights;
    std::vector<float> slopes(bound.node.then_relu ? bias.size() : 0);
    if (bound.node.inputs.size() > kFusedSlopes) {
        slopes = bound.input(kFusedSlopes).weights;
        BoundNode::require_fit(slopes.size() == bias.size());
    }
    return {bound.input(1).weights, bias, slopes, bound.node.ceiling};
}

Step make_dense_convolution(const BoundNode& bound, const Sweep& sweep) {
    const Window& window = sweep.window;
    const bool adds = bound.node.inputs.size() > kFusedAddend;
    BoundNode::require_fit(!adds || bound.input(kFusedAddend).size() == bound.output().size());
    const float* in = bound.input_values(0);
    const float* added = adds ? bound.input_values(kFusedAddend) : nullptr;
    float* out = bound.output_values();
    const int rows = sweep.out[1];
    const int columns = sweep.out[2];
    if (window.width * window.height * window.stride_x * window.stride_y == 1) {
        return [=, layer = make_dense_layer(bound)] { layer.run(in, added, out, rows * columns); };
    }
    const std::size_t gathered = bound.input(1).size() / sweep.out[3] * columns;
    require(gathered <= kMaxTensorSize / 16, "a window is too large");
    return [=, layer = make_dense_layer(bound), gatherer = WindowGatherer{in, sweep},
            windows = std::vector<float>(gathered), row_size = columns * sweep.out[3]]() mutable {
        for (int row = 0; row < rows; ++row) {
            gatherer.gather(row, windows.data());
            layer.run(windows.data(), adds ? added + row * row_size : nullptr, out + row * row_size, columns);
        }
    };
}

Step make_convolution(const BoundNode& bound, bool depthwise) {
    const Tensor& kernel = bound.input(1);
    const Tensor& bias = bound.input(2);
    const auto [filters, height, width, depth] = full_rank(kernel.dimensions);
    const Sweep sweep(bound, height, width);
    const int inputs = sweep.in[3];
    const int outputs = sweep.out[3];
    BoundNode::require_fit(!kernel.weights.empty() && std::ssize(bias.weights) == outputs && depth == inputs &&
                           (depthwise ? filters == 1 && outputs == inputs : filters == outputs));
    if (depthwise) {
        return bound.kernels.convolve_depthwise(bound, sweep);
    }
    return bound.dense_layers ? make_dense_convolution(bound, sweep) : bound.kernels.convolve(bound, sweep);
}

Step make_resize(const BoundNode& bound) {
    const auto in = full_rank(bound.input(0).dimensions);
    const auto out = full_rank(bound.output().dimensions);
    BoundNode::require_fit(in[0] == 1 && out[0] == 1 && in[3] == out[3]);
    return bound.kernels.resize(bound);
}

Step make_max_pool(const BoundNode& bound) {
    const Window& window = bound.node.window;
    const Sweep sweep(bound, window.height, window.width);
    BoundNode::require_fit(sweep.out[3] == sweep.in[3] && window.stride_x <= window.width &&
                           window.stride_y <= window.height);
    return bound.kernels.max_pool(bound, sweep);
}

}  // namespace

Margins::Margins(int input, int output, int window, int stride, bool padded) {
    BoundNode::require_fit(window >= 1 && window <= kWidestWindow && stride >= 1 && stride <= kWidestWindow);
    BoundNode::require_fit(output == (input - (padded ? 1 : window) + stride) / stride);
    const int total = std::max((output - 1) * stride + window - input, 0);
    before = total / 2;
    after = total - before;
}

Sweep::Sweep(const BoundNode& bound, int window_height, int window_width)
    : window(bound.node.window),
      in(full_rank(bound.input(0).dimensions)),
      out(full_rank(bound.output().dimensions)),
      rows(in[1], out[1], window_height, window.stride_y, window.padded),
      columns(in[2], out[2], window_width, window.stride_x, window.padded),
      lowest(bound.node.then_relu ? 0 : -kInfinity) {
    window.height = window_height;
    window.width = window_width;
    BoundNode::require_fit(in[0] == 1 && out[0] == 1);
    // XNNPACK keeps a pointer for each cell of the window at each place.
    require(std::size_t{1} * out[1] * out[2] * window_height * window_width <= kMaxTensorSize, "a window is too large");
}

Step make_window_step(const BoundNode& bound) {
    switch (bound.node.operation) {
        case Operation::kConvolve:
            return make_convolution(bound, false);
        case Operation::kConvolveDepthwise:
            return make_convolution(bound, true);
        case Operation::kMaxPool:
            return make_max_pool(bound);
        case Operation::kResizeBilinear:
            return make_resize(bound);
        default:
            return {};
    }
}

}  // namespace floof::inference
