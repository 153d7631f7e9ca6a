#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "animation/controls.h"
#include "core/face_shapes.h"

namespace floof {

/// How ARKit's shapes drive one avatar: through the user's mappings, expressions, morphs in any spelling, or else
/// through stand-ins such as vowels, a single blink, and eye and jaw bones.
class ShapeMap {
public:
    explicit ShapeMap(const Avatar& avatar);

    /// Adds the shapes to the morph weights, driving none past 1.
    void apply(const ShapeWeights& shapes, std::span<float> morph_weights) const;

    /// In words, what the shape drives: "jawOpen", "expression blink", "bone LeftEye". Empty if nothing.
    const std::string& target(Shape shape) const { return targets_[static_cast<std::size_t>(shape)]; }

    const Controls& controls() const { return controls_; }

    /// The nodes that the shapes turn, or kNoNode where there is none or morphs do the job.
    int left_eye() const { return left_eye_; }
    int right_eye() const { return right_eye_; }
    int jaw() const { return jaw_; }

    /// How far the eye bones turn at a full glance.
    float eye_degrees() const { return eye_degrees_; }

private:
    enum class Mix { kMean, kStrongest };
    struct Route {
        std::vector<Shape> sources;
        Mix mix = Mix::kMean;
        Expression control;
    };

    void choose_eye_bones(const Avatar& avatar);
    void route_by_name(Shape shape);
    void route_gaze();
    void route_mouth(const Avatar& avatar);
    void route_override(const Avatar& avatar, Shape shape, const std::vector<MorphBind>& binds);
    bool add_route(std::string_view meaning, std::vector<Shape> sources, Mix mix = Mix::kMean);
    void note_target(Shape shape, const std::string& words);

    Controls controls_;
    std::vector<Route> routes_;
    std::vector<Expression> vowels_;  ///< In the order of kVowelNames; empty if the mouth has better.
    std::vector<Shape> overridden_;
    std::array<std::string, kShapeCount> targets_;
    int left_eye_ = kNoNode;
    int right_eye_ = kNoNode;
    int jaw_ = kNoNode;
    float eye_degrees_ = 0;
};

}  // namespace floof
