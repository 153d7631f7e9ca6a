#include "animation/shape_map.h"

#include <algorithm>

#include "animation/shape_names.h"
#include "animation/vowels.h"
#include "avatar/names.h"
#include "avatar/posing.h"

namespace floof {
namespace {

using enum Shape;

/// For each vowel, the vowels that can stand in for it, best first.
constexpr std::array<std::array<std::string_view, 5>, 5> kVowelStandIns = {
    {{"aa", "oh", "ee", "ih", "ou"}, {"ih", "ee", "aa"}, {"ou", "oh"}, {"ee", "ih", "aa"}, {"oh", "ou", "aa"}}};

constexpr std::array<Shape, 9> kVowelSources = {kJawOpen,           kMouthPucker,        kMouthFunnel,
                                                kMouthSmileLeft,    kMouthSmileRight,    kMouthStretchLeft,
                                                kMouthStretchRight, kMouthLowerDownLeft, kMouthLowerDownRight};

bool is_gaze(std::string_view meaning) {
    return meaning.starts_with("eyeLook") || meaning.starts_with("look");
}

void add_control(const Expression& control, float weight, std::span<float> morph_weights) {
    weight = control.binary ? static_cast<float>(weight > 0.5F) : weight;
    for (const MorphBind& bind : control.binds) {
        morph_weights[bind.morph] += bind.weight * weight;
    }
}

}  // namespace

ShapeMap::ShapeMap(const Avatar& avatar) : controls_(find_controls(avatar)) {
    choose_eye_bones(avatar);
    for (std::size_t shape = 0; shape < kShapeCount; ++shape) {
        route_by_name(static_cast<Shape>(shape));
    }
    route_gaze();
    route_mouth(avatar);
    for (const auto& [shape, binds] : avatar.rig.shape_overrides) {
        route_override(avatar, shape, binds);
    }
    for (std::size_t at = 0; at < kShapeCount; ++at) {
        const int eye = kShapeNames[at].ends_with("Left") ? left_eye_ : right_eye_;
        if (is_gaze(kShapeNames[at]) && eye != kNoNode) {
            note_target(static_cast<Shape>(at), "bone " + avatar.skeleton.nodes[eye].name);
        }
    }
}

/// Morphs may turn the eyeballs as well as move the lids, so the bones add only what the morphs leave of the range.
void ShapeMap::choose_eye_bones(const Avatar& avatar) {
    const Rig& rig = avatar.rig;
    const int left = human_bone(rig, "leftEye");
    const int right = human_bone(rig, "rightEye");
    const auto is_of_gaze = [](const Controls::value_type& control) { return is_gaze(control.first); };
    if ((left == kNoNode && right == kNoNode) ||
        (rig.gaze == Gaze::kMorphs && std::ranges::any_of(controls_, is_of_gaze))) {
        return;
    }
    const RestShape rest(avatar);
    const auto turn_of = [&](const Controls::value_type& control) {
        return is_of_gaze(control) ? std::max(degrees_turned(avatar, rest, control.second, left),
                                              degrees_turned(avatar, rest, control.second, right))
                                   : 0;
    };
    if (rig.gaze == Gaze::kBones) {
        std::erase_if(controls_, [&](const auto& control) { return turn_of(control) > rig.eye_degrees / 2; });
    }
    eye_degrees_ = rig.eye_degrees;
    for (const auto& control : controls_) {
        eye_degrees_ = std::min(eye_degrees_, rig.eye_degrees - turn_of(control));
    }
    if (eye_degrees_ > 0) {
        left_eye_ = left;
        right_eye_ = right;
    }
}

void ShapeMap::route_by_name(Shape shape) {
    const std::string name(shape_name(shape));
    if (add_route(name, {shape})) {
        return;
    }
    const std::string pair = without_side(name);
    if (pair.empty()) {
        add_route(name + "Left", {shape});
        add_route(name + "Right", {shape});
    } else if (name.ends_with("Right") && !controls_.contains(pair + "Left")) {
        // A mean would leave both eyes half open whenever the tracker saw one shut less than the other.
        add_route(pair, {*find_shape(pair + "Left"), shape}, pair == "eyeBlink" ? Mix::kStrongest : Mix::kMean);
    }
}

void ShapeMap::route_gaze() {
    const auto route = [&](std::string_view meaning, Shape left_eye, Shape right_eye) {
        if (target(left_eye).empty() && target(right_eye).empty()) {
            add_route(meaning, {left_eye, right_eye});
        }
    };
    route("lookUp", kEyeLookUpLeft, kEyeLookUpRight);
    route("lookDown", kEyeLookDownLeft, kEyeLookDownRight);
    route("lookLeft", kEyeLookOutLeft, kEyeLookInRight);
    route("lookRight", kEyeLookInLeft, kEyeLookOutRight);
}

void ShapeMap::route_mouth(const Avatar& avatar) {
    if (!target(kJawOpen).empty() || avatar.rig.shape_overrides.contains(kJawOpen)) {
        return;
    }
    for (const auto& stand_ins : kVowelStandIns) {
        const auto found = std::ranges::find_if(stand_ins, [&](auto vowel) { return controls_.contains(vowel); });
        vowels_.push_back(found == stand_ins.end() ? Expression{} : controls_.find(*found)->second);
    }
    for (const Shape shape : kVowelSources) {
        ShapeWeights alone;
        alone[shape] = 1;
        const Vowels mixed = mix_vowels(alone);
        note_target(shape, vowels_[std::ranges::max_element(mixed) - mixed.begin()].name);
    }
    // Unity's importer often takes a lock of hair for the jaw, so the bone's own name must agree.
    const int jaw = human_bone(avatar.rig, "jaw");
    if (target(kJawOpen).empty() && jaw != kNoNode &&
        std::ranges::count(name_words(avatar.skeleton.nodes[jaw].name), "jaw") > 0) {
        jaw_ = jaw;
        note_target(kJawOpen, "bone " + avatar.skeleton.nodes[jaw].name);
    }
}

void ShapeMap::route_override(const Avatar& avatar, Shape shape, const std::vector<MorphBind>& binds) {
    for (Route& route : routes_) {
        std::erase(route.sources, shape);
    }
    routes_.push_back({.sources = {shape}, .control = {.binds = binds}});
    overridden_.push_back(shape);
    targets_[static_cast<std::size_t>(shape)].clear();
    for (const MorphBind& bind : binds) {
        note_target(shape, avatar.mesh.morphs[bind.morph].name);
    }
}

bool ShapeMap::add_route(std::string_view meaning, std::vector<Shape> sources, Mix mix) {
    const auto control = controls_.find(meaning);
    if (control == controls_.end()) {
        return false;
    }
    for (const Shape shape : sources) {
        note_target(shape, control->second.name);
    }
    routes_.push_back({std::move(sources), mix, control->second});
    return true;
}

void ShapeMap::note_target(Shape shape, const std::string& words) {
    std::string& noted = targets_[static_cast<std::size_t>(shape)];
    noted += (noted.empty() || words.empty() ? "" : ", ") + words;
}

void ShapeMap::apply(const ShapeWeights& shapes, std::span<float> morph_weights) const {
    std::vector<float> added(morph_weights.size());
    for (const Route& route : routes_) {
        float weight = 0;
        for (const Shape shape : route.sources) {
            weight = route.mix == Mix::kStrongest ? std::max(weight, shapes[shape])
                                                  : weight + shapes[shape] / static_cast<float>(route.sources.size());
        }
        add_control(route.control, weight, added);
    }
    ShapeWeights spoken = shapes;
    for (const Shape shape : overridden_) {
        spoken[shape] = 0;
    }
    const Vowels mixed = mix_vowels(spoken);
    for (std::size_t vowel = 0; vowel < vowels_.size(); ++vowel) {
        add_control(vowels_[vowel], mixed[vowel], added);
    }
    for (std::size_t morph = 0; morph < added.size(); ++morph) {
        float& weight = morph_weights[morph];
        weight = std::clamp(weight + added[morph], std::min(weight, 0.0F), std::max(weight, 1.0F));
    }
}

}  // namespace floof
