#include "render/shells/layer_runs.h"

#include <algorithm>

#include "render/shells/bindings.h"

namespace floof {
namespace {

float middle_of(const glm::vec4& run) {
    return (run.x + run.y) / 2;
}

}  // namespace

void LayerRuns::set_layers(int layers) {
    if (std::exchange(layers_, layers) == layers) {
        return;
    }
    draws_.clear();
    for (int level = 0; (1 << level) < 2 * layers; ++level) {
        for (int under = 0; under < layers; under += 1 << level) {
            draws_.emplace_back(under, std::min(under + (1 << level), layers), level, 1);
        }
    }
    std::ranges::stable_sort(draws_, {}, middle_of);
    for (std::size_t run = 0, runs = draws_.size(); run < runs; ++run) {
        draws_.push_back(draws_[run] + glm::vec4(0, 0, glsl::MERGE_LEVELS, 0));
    }
}

std::pair<std::size_t, std::size_t> LayerRuns::draws_in(LayerBand band, bool stretched) const {
    const std::span runs = std::span(draws_).first(draws_.size() / 2);
    const auto runs_under = [&](int layer) -> std::size_t {
        return std::ranges::lower_bound(runs, static_cast<float>(layer), {}, middle_of) - runs.begin();
    };
    const std::size_t first = runs_under(band.under(layers_));
    return {first + (stretched ? runs.size() : 0), runs_under(band.last(layers_)) - first};
}

}  // namespace floof
