#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <span>

#include "tracking/inference/graph.h"

namespace floof::inference {

struct WindowKernels;

/// One node, checked and bound to its memory.
using Step = std::function<void()>;

/// A convolution on DenseLayer may have these further inputs: those of the PReLU that was folded into it.
inline constexpr std::size_t kFusedSlopes = 3;
inline constexpr std::size_t kFusedAddend = 4;

/// A node with its tensors and the places of their values.
class BoundNode {
public:
    BoundNode(const Node& bound, const Graph& graph, std::span<float* const> places, bool dense,
              const WindowKernels& others)
        : node(bound), dense_layers(dense), kernels(others), graph_(graph), places_(places) {}

    const Tensor& input(std::size_t index) const {
        require(index < node.inputs.size(), "an operator lacks an input");
        return graph_.tensors[node.inputs[index]];
    }
    const float* input_values(std::size_t index) const {
        require(input(index).integers.empty(), "an operator is given integers for numbers");
        return places_[node.inputs[index]];
    }
    const Tensor& output() const { return graph_.tensors[node.output]; }
    float* output_values() const { return places_[node.output]; }

    static void require_fit(bool fits) { require(fits, "an operator's tensors do not fit each other"); }

    const Node& node;
    const bool dense_layers;  ///< Whether convolutions run on DenseLayer.
    const WindowKernels& kernels;

private:
    const Graph& graph_;
    std::span<float* const> places_;
};

/// Each makes the step for the operations that it knows, and an empty one for the rest.
/// They throw Error for a node whose step would leave its memory.
Step make_window_step(const BoundNode& bound);
Step make_arithmetic_step(const BoundNode& bound);
Step make_layout_step(const BoundNode& bound);

/// The dimensions with ones put in front, up to kMaxRank.
inline std::array<int, kMaxRank> full_rank(const Dimensions& dimensions) {
    std::array<int, kMaxRank> full{1, 1, 1, 1};
    std::copy_backward(dimensions.begin(), dimensions.end(), full.end());
    return full;
}

/// How far apart neighbours are along each axis; 0 along an axis of one, which repeats it.
inline std::array<int, kMaxRank> strides_of(const std::array<int, kMaxRank>& extent) {
    std::array<int, kMaxRank> strides{};
    for (int axis = kMaxRank - 1, stride = 1; axis >= 0; stride *= extent[axis--]) {
        strides[axis] = extent[axis] == 1 ? 0 : stride;
    }
    return strides;
}

/// Calls `visit` for each run along the last axis, with a function from strides to the offset of that run.
template <typename Visit>
void for_each_row(const std::array<int, kMaxRank>& extent, const Visit& visit) {
    for (int i = 0; i < extent[0]; ++i) {
        for (int j = 0; j < extent[1]; ++j) {
            for (int k = 0; k < extent[2]; ++k) {
                visit([=](const auto& strides) { return i * strides[0] + j * strides[1] + k * strides[2]; });
            }
        }
    }
}

/// An axis of `tensor`, which may count from the end, as an index into its full_rank().
inline int full_rank_axis(const Tensor& tensor, int axis) {
    const auto rank = static_cast<int>(tensor.dimensions.size());
    require(axis >= -rank && axis < rank, "an operator names an axis that its tensor lacks");
    return static_cast<int>(kMaxRank) + (axis < 0 ? axis : axis - rank);
}

}  // namespace floof::inference
