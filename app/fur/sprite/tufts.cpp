#include "fur/sprite/tufts.h"

#include <bit>
#include <glm/gtc/quaternion.hpp>

#include "fur/random.h"
#include "material/sprite_look.h"

namespace floof {
namespace {

constexpr float kSmallestUnit = 192;  // On a smaller picture, hairs in proportion would not swing by a whole texel.
constexpr float kShortestTuft = 2;    // Texels.

/// All the chance in one tuft. Each has its own, so that a brush changes only the tufts that it touches.
class Dice {
public:
    explicit Dice(float seed) : state_(std::bit_cast<std::uint32_t>(seed)) {}

    float unit() {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;  // Knuth's MMIX generator.
        return static_cast<float>(state_ >> 40U) / (1U << 24U);
    }
    float either_way() { return 2 * unit() - 1; }

private:
    std::uint64_t state_;
};

class Grower {
public:
    Grower(const Ground& ground, const SpriteParams& params, int layer)
        : ground_(ground),
          params_(params),
          layer_(layer),
          width_(params.thickness * std::max(ground.unit, kSmallestUnit)),
          hairs_(1 + static_cast<int>(std::lround(4 * params.clumping))) {
        const float undercoat = 1 - static_cast<float>(layer + 1) / static_cast<float>(params.layers);
        length_ = params.length * std::max(ground.unit, kSmallestUnit) * (1 - 0.45F * undercoat);
    }

    /// Between roots. It allows for some swing, which also bounds the work for long, thin hair.
    float spacing() const {
        const float footprint = length_ * (width_ * static_cast<float>(hairs_) + 0.15F * length_) / 2;
        return std::sqrt(std::max(footprint, 8.0F) / sprite_layer(params_, layer_).density);
    }

    bool grow(glm::vec2 root, Dice& dice, Tuft& tuft) const {
        const float length = length_ * ground_.length_at(root) * (1 - 0.7F * params_.length_variation * dice.unit());
        const std::uint8_t* colour = length < kShortestTuft ? nullptr : ground_.colour_at(root);
        if (colour == nullptr) {
            return false;
        }
        tuft.root = root;
        swing(length, dice, tuft);
        const float kept = share_with_room(tuft);
        if (kept * length < std::max(kShortestTuft, 0.12F * length_)) {
            return false;
        }
        for (auto& pose : tuft.poses) {
            std::ranges::for_each(pose, [&](glm::vec2& joint) { joint *= kept; });
        }
        std::copy_n(colour, 4, &tuft.colour.r);
        add_hairs(std::sqrt(kept * length / length_), dice, tuft);
        return true;
    }

private:
    /// Turns each segment about one random axis in space, the outer ones further, and keeps what faces the viewer.
    void swing(float length, Dice& dice, Tuft& tuft) const {
        const auto [fewest, most] = std::minmax(params_.segments_min, params_.segments_max);
        tuft.segments = fewest + static_cast<int>(dice.unit() * static_cast<float>(most - fewest + 1));
        const glm::vec2 flow = ground_.flow_at(tuft.root);
        const glm::vec2 side(-flow.y, flow.x);
        const float lean = (0.08F + 0.7F * params_.tousle) * dice.either_way();
        const float curl = (0.25F + 1.2F * params_.tousle) * dice.either_way();
        const float lift = 0.15F + 0.5F * dice.unit();
        const glm::vec3 axis = glm::normalize(glm::vec3{0.6F * dice.either_way(), 0.6F * dice.either_way(), 1});
        const float arc = glm::radians(sprite_layer(params_, layer_).rotation) * (0.6F + 0.4F * dice.unit()) *
                          (glm::dot(side, swing_axis(layer_)) < 0 ? -1.0F : 1.0F);
        for (int segment = 0; segment < tuft.segments; ++segment) {
            const float along = static_cast<float>(segment) / static_cast<float>(tuft.segments - 1);
            const glm::vec2 sag(0, 0.7F * std::tanh(0.7F * params_.gravity) * along);
            const glm::vec3 rest = glm::normalize(glm::vec3(flow + side * (lean + curl * (along - 0.4F)) + sag, lift));
            for (int step = 0; step < kTimeSteps; ++step) {
                const float time = static_cast<float>(step) / (kTimeSteps - 1);
                const glm::vec3 turned = glm::angleAxis(arc * (time - 0.5F) * glm::mix(0.4F, 1.0F, along), axis) * rest;
                tuft.poses[step][segment + 1] =
                    tuft.poses[step][segment] + glm::vec2(turned) * (length / static_cast<float>(tuft.segments));
            }
        }
    }

    /// How much of the tuft fits before it would run into what stays bare. Cut off there, it would have no point.
    float share_with_room(const Tuft& tuft) const {
        constexpr int kProbes = 24;
        const auto& spine = tuft.poses[kTimeSteps / 2];
        for (int probe = 1; probe < kProbes; ++probe) {
            const float along = static_cast<float>(probe * tuft.segments) / kProbes;
            const auto joint = static_cast<std::size_t>(along);
            const glm::vec2 place = tuft.root + glm::mix(spine[joint], spine[joint + 1], glm::fract(along));
            if (ground_.clearance.at(place) < 1 ||
                glm::clamp(place, glm::vec2(0), glm::vec2(ground_.size())) != place) {
                return static_cast<float>(probe) / kProbes;
            }
        }
        return 1;
    }

    void add_hairs(float scale, Dice& dice, Tuft& tuft) const {
        const float tone = dice.either_way();
        const auto count = static_cast<float>(hairs_);
        tuft.hairs.clear();
        for (int hair = 0; hair < hairs_; ++hair) {
            const float across = static_cast<float>(hair) - (count - 1) / 2;
            const float offset = 1.1F * across * width_ * scale;
            tuft.hairs.push_back(
                {.root_offset = offset,
                 .tip_offset = offset * (1 - params_.clumping) + 0.6F * width_ * scale * dice.either_way(),
                 .length = 1 - std::abs(across) / count * (0.2F + 0.8F * dice.unit()),
                 .width = width_ * scale * (0.8F + 0.4F * dice.unit()),
                 .tone = params_.color_variation * (0.6F * tone + 0.6F * dice.either_way())});
        }
    }

    const Ground& ground_;
    const SpriteParams& params_;
    int layer_;
    float width_;
    int hairs_;
    float length_ = 0;
};

}  // namespace

glm::vec2 swing_axis(int layer) {
    return {0.8F, layer % 2 == 0 ? 0.6F : -0.6F};
}

void grow_tufts(const Ground& ground, const SpriteRecipe& recipe, int layer,
                const std::function<bool(const Tuft&)>& take) {
    if (sprite_layer(recipe.params, layer).density <= 0) {
        return;
    }
    const Grower grower(ground, recipe.params, layer);
    const float spacing = grower.spacing();
    Random random((recipe.seed + recipe.params.seed) * kMostSpriteLayers + layer);
    const glm::ivec2 cells = glm::ivec2(glm::vec2(ground.size()) / spacing) + 2;
    Tuft tuft;
    // Short tufts cover less, so a second and a third grid fill in where the fur is shorter than this.
    for (const float fills_under : {2.0F, 0.8F, 0.6F}) {
        const glm::vec2 shift = random.in_square();
        for (int cell = 0; cell < cells.x * cells.y; ++cell) {
            const glm::ivec2 at(cell % cells.x, cell / cells.x);
            Dice dice{random.unit()};
            // A jittered grid: a texel holds one stretch of time for a layer, so its tufts should seldom cross.
            const glm::vec2 jitter{0.8F * dice.unit() + 0.5F * static_cast<float>(at.y % 2), 0.8F * dice.unit()};
            const glm::vec2 root = (glm::vec2(at) + jitter - shift - 0.5F) * spacing;
            const bool on_ground =
                root.x >= 0 && root.y >= 0 && glm::all(glm::lessThan(root, glm::vec2(ground.size())));
            if (on_ground && ground.length_at(root) < fills_under && grower.grow(root, dice, tuft) && !take(tuft)) {
                return;
            }
        }
    }
}

}  // namespace floof
