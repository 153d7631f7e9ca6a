#include "tracking/inference/network.h"

#include <map>
#include <memory>

#include "tracking/inference/steps.h"

namespace floof::inference {
namespace {

/// Floats in a cache line. Tensors start on one, and the next serves as the slack that XNNPACK may read past the end.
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

/// Makes one node of an addition and the activation after it, which saves a trip through memory.
void fuse_activations(Graph& graph) {
    const std::vector<std::size_t> last = last_readers(graph);
    std::vector<Node> fused;
    for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
        const Node& node = graph.nodes[index];
        Node* sum = fused.empty() ? nullptr : &fused.back();
        const bool ends_sum = sum != nullptr && sum->operation == Operation::kAdd && sum->inputs.size() == 2 &&
                              !sum->then_relu && node.inputs[0] == sum->output && last[sum->output] == index &&
                              graph.tensors[sum->inputs[0]].dimensions == graph.tensors[sum->inputs[1]].dimensions;
        if (ends_sum && node.operation == Operation::kRelu) {
            sum->then_relu = true;
            sum->output = node.output;
        } else if (ends_sum && node.operation == Operation::kPrelu && node.inputs.size() == 2) {
            *sum = {Operation::kPrelu, {sum->inputs[0], node.inputs[1], sum->inputs[1]}, node.output};
        } else {
            fused.push_back(node);
        }
    }
    graph.nodes = std::move(fused);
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

/// XNNPACK packs its own copy of a convolution's weights, so they need no place.
std::span<const int> inputs_read_in_place(const Node& node) {
    const bool packs = node.operation == Operation::kConvolve || node.operation == Operation::kConvolveDepthwise;
    return std::span(node.inputs).first(packs ? 1 : node.inputs.size());
}

constexpr std::size_t kNowhere = SIZE_MAX;

/// Each tensor's offset in the arena. Tensors share a place when their lives do not overlap.
std::vector<std::size_t> plan_memory(const Graph& graph, Arena& arena) {
    std::vector<std::size_t> offsets(graph.tensors.size(), kNowhere);
    for (const Node& node : graph.nodes) {
        for (const int input : inputs_read_in_place(node)) {
            if (!graph.tensors[input].weights.empty() && offsets[input] == kNowhere) {
                offsets[input] = arena.take(graph.tensors[input].size());
            }
        }
    }
    offsets[graph.input] = arena.take(graph.tensors[graph.input].size());
    const std::vector<std::size_t> last = last_readers(graph);
    for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
        const Node& node = graph.nodes[index];
        const auto dies = [&](int input) { return last[input] == index && !is_constant(graph.tensors[input]); };
        const bool in_place = node.operation == Operation::kPrelu && dies(node.inputs[0]);
        offsets[node.output] = in_place ? offsets[node.inputs[0]] : arena.take(graph.tensors[node.output].size());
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

Network::Network(Graph graph) : input_dimensions_(graph.tensors[graph.input].dimensions) {
    fuse_activations(graph);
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
        steps_.push_back(make_step({node, graph, places}));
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
