#pragma once

#include <glm/vec4.hpp>
#include <span>
#include <utility>
#include <vector>

namespace floof {

/// One of several equal shares of a coat's layers, from the skin outward. Neighbouring surfaces take turns, band by
/// band, or the tips of one would be drawn before the roots of the other and leave a dark line between them.
struct LayerBand {
    int index = 0;
    int count = 1;

    /// The layer under the band's first, and its last.
    int under(int layers) const { return layers * index / count; }
    int last(int layers) const { return layers * (index + 1) / count; }
};

/// The draws of the fast method: one for each run of layers that can share their geometry, from the skin outward.
/// shaders/shells/shell.vert explains the runs.
class LayerRuns {
public:
    void set_layers(int layers);

    /// As DrawSort::add() takes them: the layer under the run, its last layer, and its level as the bucket.
    /// The second half of them are the same again, for stretched skin.
    std::span<const glm::vec4> draws() const { return draws_; }

    /// The first draw of a band, and how many it has.
    std::pair<std::size_t, std::size_t> draws_in(LayerBand band, bool stretched) const;

private:
    int layers_ = 0;
    std::vector<glm::vec4> draws_;
};

}  // namespace floof
