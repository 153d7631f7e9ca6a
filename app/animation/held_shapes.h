#pragma once

#include "animation/shape_map.h"
#include "avatar/character.h"

namespace floof {

/// What the expressions that are on do to the face in one frame.
class HeldShapes {
public:
    /// The model's own expressions and morphs go to `mix`.
    HeldShapes(const ShapeMap& map, ExpressionMix& mix) : map_(map), mix_(mix) {}

    /// `name` is one of shape_choices(), or a tracker's name for an expression. Any other does nothing.
    void hold(std::string_view name, float weight);

    /// The tracked shapes, lowered and then raised as the expressions ask.
    ShapeWeights shown(const ShapeWeights& tracked) const;

    /// The same, and also as if the model's own emotions were made of ARKit's shapes, so that ears answer them.
    ShapeWeights felt(const ShapeWeights& tracked) const;

private:
    struct Changes {
        ShapeWeights raised;
        ShapeWeights lowered;

        bool add(std::string_view name, float weight);
        ShapeWeights applied_to(ShapeWeights shapes) const;
    };

    const ShapeMap& map_;
    ExpressionMix& mix_;
    Changes shown_;
    Changes felt_;
};

}  // namespace floof
