#include <xnnpack.h>

#include <memory>

#include "tracking/inference/window_kernels.h"

namespace floof::inference {
namespace {

void check(xnn_status status) {
    require(status == xnn_status_success, "XNNPACK cannot run one of its operators on this processor");
}

void start_xnnpack() {
    static const xnn_status kStatus = xnn_initialize(nullptr);
    check(kStatus);
}

using Setup = decltype(xnn_setup_convolution2d_nhwc_f32);

Step bind(xnn_operator_t created, Setup* setup, const Sweep& sweep, const BoundNode& bound) {
    const std::shared_ptr<xnn_operator> owned(created, xnn_delete_operator);
    check(setup(created, 1, sweep.in[1], sweep.in[2], bound.input_values(0), bound.output_values(), nullptr));
    return [owned] { check(xnn_run_operator(owned.get(), nullptr)); };
}

Step xnnpack_convolve(const BoundNode& bound, const Sweep& sweep) {
    const bool depthwise = bound.node.operation == Operation::kConvolveDepthwise;
    const Window& window = sweep.window;
    const int inputs = sweep.in[3];
    const int outputs = sweep.out[3];
    start_xnnpack();
    xnn_operator_t created = nullptr;
    check(xnn_create_convolution2d_nhwc_f32(
        sweep.rows.before, sweep.columns.after, sweep.rows.after, sweep.columns.before, window.height, window.width,
        window.stride_y, window.stride_x, 1, 1, depthwise ? inputs : 1, depthwise ? 1 : inputs, depthwise ? 1 : outputs,
        inputs, outputs, bound.input(1).weights.data(), bound.input(2).weights.data(), sweep.lowest, bound.node.ceiling,
        depthwise ? XNN_FLAG_DEPTHWISE_CONVOLUTION : 0, &created));
    return bind(created, xnn_setup_convolution2d_nhwc_f32, sweep, bound);
}

Step xnnpack_max_pool(const BoundNode& bound, const Sweep& sweep) {
    const Window& window = sweep.window;
    const int channels = sweep.in[3];
    start_xnnpack();
    xnn_operator_t created = nullptr;
    check(xnn_create_max_pooling2d_nhwc_f32(sweep.rows.before, sweep.columns.after, sweep.rows.after,
                                            sweep.columns.before, window.height, window.width, window.stride_y,
                                            window.stride_x, 1, 1, channels, channels, channels, sweep.lowest,
                                            bound.node.ceiling, 0, &created));
    return bind(created, xnn_setup_max_pooling2d_nhwc_f32, sweep, bound);
}

Step xnnpack_resize(const BoundNode& bound) {
    const auto in = full_rank(bound.input(0).dimensions);
    const auto out = full_rank(bound.output().dimensions);
    start_xnnpack();
    xnn_operator_t created = nullptr;
    check(xnn_create_resize_bilinear2d_nhwc_f32(in[3], in[3], in[3], 0, &created));
    const std::shared_ptr<xnn_operator> owned(created, xnn_delete_operator);
    check(xnn_setup_resize_bilinear2d_nhwc_f32(created, 1, in[1], in[2], out[1], out[2], bound.input_values(0),
                                               bound.output_values(), nullptr));
    return [owned] { check(xnn_run_operator(owned.get(), nullptr)); };
}

}  // namespace

const WindowKernels& system_kernels() {
    static constexpr WindowKernels kKernels{xnnpack_convolve, xnnpack_convolve, xnnpack_max_pool, xnnpack_resize};
    return kKernels;
}

}  // namespace floof::inference
