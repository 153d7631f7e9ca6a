// Operators that only move values. Each is one or more copies of a block.
#include <utility>

#include "tracking/inference/steps.h"

namespace floof::inference {
namespace {

using Axes = std::array<int, kMaxRank>;

struct BlockCopy {
    Axes extent;
    const float* from;
    Axes from_strides;
    float* to;
    Axes to_strides;

    void operator()() const {
        for_each_row(extent, [&](const auto& offset) {
            const float* source = from + offset(from_strides);
            float* row = to + offset(to_strides);
            if (from_strides[3] == 1) {
                std::copy_n(source, extent[3], row);
                return;
            }
            for (int at = 0; at < extent[3]; ++at) {
                row[at] = source[at * from_strides[3]];
            }
        });
    }
};

/// Copies a whole input into the output, from `corner` on.
BlockCopy paste(const BoundNode& bound, std::size_t input, const Axes& corner) {
    const Axes extent = full_rank(bound.input(input).dimensions);
    const Axes room = full_rank(bound.output().dimensions);
    const Axes strides = strides_of(room);
    for (std::size_t axis = 0; axis < kMaxRank; ++axis) {
        BoundNode::require_fit(corner[axis] >= 0 && corner[axis] <= room[axis] - extent[axis]);
    }
    float* first = bound.output_values() + std::inner_product(corner.begin(), corner.end(), strides.begin(), 0);
    return {extent, bound.input_values(input), strides_of(extent), first, strides};
}

/// An input that holds `each` integers for each axis of the first.
const std::vector<int>& per_axis(const BoundNode& bound, std::size_t input, std::size_t each = 1) {
    BoundNode::require_fit(bound.input(input).integers.size() == each * bound.input(0).dimensions.size());
    return bound.input(input).integers;
}

Step make_reshape(const BoundNode& bound) {
    BoundNode::require_fit(bound.input(0).size() == bound.output().size());
    return [in = bound.input_values(0), out = bound.output_values(), size = bound.output().size()] {
        std::copy_n(in, size, out);
    };
}

Step make_pad(const BoundNode& bound) {
    const std::vector<int>& margins = per_axis(bound, 1, 2);
    Axes corner{};
    for (int axis = 0; axis < std::ssize(margins) / 2; ++axis) {
        corner[full_rank_axis(bound.input(0), axis)] = margins[2 * axis];
    }
    return [copy = paste(bound, 0, corner), out = bound.output_values(), size = bound.output().size()] {
        std::fill_n(out, size, 0.0F);
        copy();
    };
}

Step make_concatenation(const BoundNode& bound) {
    require(!bound.node.then_relu, "it uses an activation after a concatenation");
    const int axis = full_rank_axis(bound.output(), bound.node.axis);
    std::vector<BlockCopy> copies;
    Axes corner{};
    std::size_t filled = 0;
    for (std::size_t input = 0; input < bound.node.inputs.size(); ++input) {
        copies.push_back(paste(bound, input, corner));
        corner[axis] += copies.back().extent[axis];
        filled += bound.input(input).size();
    }
    BoundNode::require_fit(filled == bound.output().size());
    return [copies] { std::ranges::for_each(copies, [](const BlockCopy& copy) { copy(); }); };
}

Step make_transpose(const BoundNode& bound) {
    const Tensor& input = bound.input(0);
    const std::vector<int>& order = per_axis(bound, 1);
    Axes unused = full_rank(input.dimensions);
    const Axes input_strides = strides_of(unused);
    Axes extent{1, 1, 1, 1};
    Axes strides{};
    for (int axis = 0; axis < std::ssize(order); ++axis) {
        const int from = full_rank_axis(input, order[axis]);
        const int to = full_rank_axis(input, axis);
        extent[to] = std::exchange(unused[from], 0);  // An axis named twice gives 0, which fits no tensor.
        strides[to] = input_strides[from];
    }
    BoundNode::require_fit(extent == full_rank(bound.output().dimensions));
    return BlockCopy{extent, bound.input_values(0), strides, bound.output_values(), strides_of(extent)};
}

Step make_slice(const BoundNode& bound) {
    const Tensor& input = bound.input(0);
    Axes extent = full_rank(input.dimensions);
    const Axes strides = strides_of(extent);
    const float* first = bound.input_values(0);
    std::size_t size = 1;
    for (int axis = 0; axis < std::ssize(input.dimensions); ++axis) {
        require(per_axis(bound, 3)[axis] == 1, "it uses a slice with a stride");
        const int length = input.dimensions[axis];
        const auto place = [&](int stated) { return std::clamp(stated < 0 ? stated + length : stated, 0, length); };
        const int start = (bound.node.from_start >> axis & 1U) != 0 ? 0 : place(per_axis(bound, 1)[axis]);
        const int end = (bound.node.to_end >> axis & 1U) != 0 ? length : place(per_axis(bound, 2)[axis]);
        BoundNode::require_fit(start < end);
        extent[full_rank_axis(input, axis)] = end - start;
        first += start * strides[full_rank_axis(input, axis)];
        size *= end - start;
    }
    BoundNode::require_fit(size == bound.output().size());
    return BlockCopy{extent, first, strides, bound.output_values(), strides_of(extent)};
}

}  // namespace

Step make_layout_step(const BoundNode& bound) {
    switch (bound.node.operation) {
        case Operation::kReshape:
            return make_reshape(bound);
        case Operation::kPad:
            return make_pad(bound);
        case Operation::kConcatenate:
            return make_concatenation(bound);
        case Operation::kTranspose:
            return make_transpose(bound);
        case Operation::kSlice:
            return make_slice(bound);
        default:
            return {};
    }
}

}  // namespace floof::inference
