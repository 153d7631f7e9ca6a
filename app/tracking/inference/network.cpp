#include "tracking/inference/network.h"

#include <map>
#include <memory>
#include <optional>

#include "tracking/inference/dense_layer.h"
#include "tracking/inference/window_kernels.h"

namespace floof::inference {
namespace {

/// Floats in a cache line. Tensors start on one, and the next serves as the slack that kernels may read past the end.
constexpr std::size_t kLine = 16;

/// For each tensor, the last node that reads it; outputs outlast every node.
std::vector<std::size_t> last_readers(const Graph& graph) {
    std::vector<std::size_t> last(graph.tensors.size());
    for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
        for (const int input : graph.nodes[index].inputs) {
            last[input] = index;
        }
    }
    for (const int output : graph.outputs) {
        last[output] = graph.nodes.size();
    }
    return last;
}

/// Makes one node of each pair that `merge` can, where only the second reads the first. It saves a trip through memory.
template <typename Merge>
void fuse(Graph& graph, const Merge& merge) {
    const std::vector<std::size_t> last = last_readers(graph);
    std::vector<Node> fused;
    for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
        const Node& node = graph.nodes[index];
        const bool continues = !fused.empty() && !fused.back().then_relu && last[fused.back().output] == index &&
                               std::ranges::count(node.inputs, fused.back().output) == 1;
        if (continues && merge(fused.back(), node)) {
            fused.back().output = node.output;
        } else {
            fused.push_back(node);
        }
    }
    graph.nodes = std::move(fused);
}

void fuse_sums_with_activations(Graph& graph) {
    fuse(graph, [&](Node& sum, const Node& next) {
        if (sum.operation != Operation::kAdd || sum.inputs.size() != 2 || next.inputs[0] != sum.output ||
            graph.tensors[sum.inputs[0]].dimensions != graph.tensors[sum.inputs[1]].dimensions) {
            return false;
        }
        if (next.operation == Operation::kPrelu && next.inputs.size() == 2) {
            sum = {Operation::kPrelu, {sum.inputs[0], next.inputs[1], sum.inputs[1]}};
            return true;
        }
        sum.then_relu = next.operation == Operation::kRelu;
        return sum.then_relu;
    });
}

void fuse_convolutions_with_prelus(Graph& graph) {
    fuse(graph, [&](Node& convolution, const Node& prelu) {
        if (convolution.operation != Operation::kConvolve || convolution.inputs.size() != kFusedSlopes ||
            prelu.operation != Operation::kPrelu || prelu.inputs.size() < 2 || prelu.inputs[1] == convolution.output) {
            return false;
        }
        convolution.inputs.push_back(prelu.inputs[1]);
        if (prelu.inputs.size() > 2) {
            convolution.inputs.push_back(prelu.inputs[prelu.inputs[0] == convolution.output ? 2 : 0]);
        }
        return true;
    });
}

/// Hands out the lowest free place, so that a run keeps to as little of the cache as it can.
class Arena {
public:
    std::size_t take(std::size_t floats) {
        const std::size_t length = (floats + kLine - 1) / kLine * kLine;
        std::size_t start = 0;
        for (auto block = taken_.begin(); block != taken_.end() && block->first < start + length; ++block) {
            start = block->second;
        }
        taken_[start] = start + length;
        size_ = std::max(size_, start + length);
        return start;
    }
    void give_back(std::size_t start) { taken_.erase(start); }
    std::size_t size() const { return size_; }

private:
    std::map<std::size_t, std::size_t> taken_;  ///< From start to end.
    std::size_t size_ = 0;
};

bool is_constant(const Tensor& tensor) {
    return !tensor.weights.empty() || !tensor.integers.empty();
}

/// A convolution packs its own copy of its weights, so they need no place.
bool is_packed(const Node& node, std::size_t input) {
    return (node.operation == Operation::kConvolve || node.operation == Operation::kConvolveDepthwise) && input > 0 &&
           input < kFusedAddend;
}

/// The input, if any, of which a node reads each value only to make the same one of its output.
std::optional<int> overwritable_input(const Node& node) {
    if (node.operation == Operation::kConvolve && node.inputs.size() > kFusedAddend &&
        node.inputs[kFusedAddend] != node.inputs[0]) {
        return node.inputs[kFusedAddend];
    }
    return node.operation == Operation::kPrelu ? std::optional(node.inputs[0]) : std::nullopt;
}

constexpr std::size_t kNowhere = SIZE_MAX;

/// Each tensor's offset in the arena. Tensors share a place when their lives do not overlap.
std::vector<std::size_t> plan_memory(const Graph& graph, Arena& arena) {
    std::vector<std::size_t> offsets(graph.tensors.size(), kNowhere);
    for (const Node& node : graph.nodes) {
        for (std::size_t index = 0; index < node.inputs.size(); ++index) {
            const int input = node.inputs[index];
            if (!is_packed(node, index) && !graph.tensors[input].weights.empty() && offsets[input] == kNowhere) {
                offsets[input] = arena.take(graph.tensors[input].size());
            }
        }
    }
    offsets[graph.input] = arena.take(graph.tensors[graph.input].size());
    const std::vector<std::size_t> last = last_readers(graph);
    for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
        const Node& node = graph.nodes[index];
        const auto dies = [&](int input) { return last[input] == index && !is_constant(graph.tensors[input]); };
        const std::size_t size = graph.tensors[node.output].size();
        const std::optional<int> spare = overwritable_input(node);
        const bool in_place = spare && dies(*spare) && graph.tensors[*spare].size() == size;
        offsets[node.output] = in_place ? offsets[*spare] : arena.take(size);
        for (const int input : node.inputs) {
            if (dies(input) && offsets[input] != offsets[node.output]) {
                arena.give_back(offsets[input]);
            }
        }
    }
    return offsets;
}

Step make_step(const BoundNode& bound) {
    for (const auto make : {make_window_step, make_arithmetic_step, make_layout_step}) {
        if (Step step = make(bound)) {
            return step;
        }
    }
    fail("it uses TensorFlow Lite's operator {}, which Floof lacks", static_cast<int>(bound.node.operation));
}

}  // namespace

Network::Network(Graph graph, Kernels kernels) : input_dimensions_(graph.tensors[graph.input].dimensions) {
    const bool dense_layers =
        (kernels == Kernels::kFastest || kernels == Kernels::kPlainFastest) && DenseLayer::is_supported();
    const bool is_plain = kernels == Kernels::kPlainFastest || kernels == Kernels::kPlainPortable;
    fuse_sums_with_activations(graph);
    if (dense_layers) {
        fuse_convolutions_with_prelus(graph);
    }
    Arena arena;
    const std::vector<std::size_t> offsets = plan_memory(graph, arena);
    memory_.resize(arena.size() + 2 * kLine);
    void* start = memory_.data();
    std::size_t room = memory_.size() * sizeof(float);
    auto* base = static_cast<float*>(std::align(kLine * sizeof(float), sizeof(float), start, room));

    std::vector<float*> places(graph.tensors.size());
    for (std::size_t tensor = 0; tensor < places.size(); ++tensor) {
        if (offsets[tensor] != kNowhere) {
            places[tensor] = base + offsets[tensor];
            std::ranges::copy(graph.tensors[tensor].weights, places[tensor]);
        }
    }
    for (const Node& node : graph.nodes) {
        steps_.push_back(make_step({node, graph, places, dense_layers, is_plain ? kPlainKernels : system_kernels()}));
    }
    input_ = {places[graph.input], graph.tensors[graph.input].size()};
    for (const int output : graph.outputs) {
        require(!is_constant(graph.tensors[output]), "an output is a constant");
        outputs_.emplace_back(places[output], graph.tensors[output].size());
    }
}

void Network::run() {
    for (const Step& step : steps_) {
        step();
    }
}

}  // namespace floof::inference
