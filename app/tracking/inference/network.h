#pragma once

#include <functional>
#include <span>
#include <vector>

#include "tracking/inference/graph.h"

namespace floof::inference {

enum class Kernels {
    kFastest,       ///< The best that this processor can run.
    kPortable,      ///< Those that any can.
    kPlainFastest,  ///< As these two, on a system without XNNPACK.
    kPlainPortable,
};

/// A graph made ready to run, on the calling thread and without allocating.
class Network {
public:
    /// Throws Error with the cause if the graph uses an unknown operator or its tensors do not fit.
    explicit Network(Graph graph, Kernels kernels = Kernels::kFastest);

    Network(Network&&) = default;
    Network& operator=(Network&&) = default;

    const Dimensions& input_dimensions() const { return input_dimensions_; }

    /// Fill it before each run, which overwrites it.
    std::span<float> input() { return input_; }

    void run();

    /// Valid from a run until the input is filled again.
    const std::vector<std::span<const float>>& outputs() const { return outputs_; }

private:
    std::vector<float> memory_;
    std::vector<std::function<void()>> steps_;
    Dimensions input_dimensions_;
    std::span<float> input_;
    std::vector<std::span<const float>> outputs_;
};

}  // namespace floof::inference
