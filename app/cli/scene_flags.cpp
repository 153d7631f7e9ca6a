#include "cli/scene_flags.h"

#include <algorithm>
#include <limits>

#include "cli/values.h"
#include "core/error.h"
#include "core/text.h"

namespace floof {
namespace {

/// The enumerator at the place that `text` has in `names`.
template <typename Enum>
Enum choice_value(std::string_view flag, std::string_view text, const std::vector<std::string>& names) {
    const auto match = std::ranges::find(names, to_lower(text));
    if (match == names.end()) {
        fail<UsageError>(R"({} takes one of {}, not "{}")", flag, join(names), text);
    }
    return static_cast<Enum>(match - names.begin());
}

}  // namespace

std::vector<Option> SceneFlags::after(std::vector<Option> own) {
    own.insert(
        own.end(),
        {
            {"--material", &materials_, "[SURFACE=]PRESET", "A preset's name or file, for all surfaces or one."},
            {"--set", &settings_, "KEY=VALUE", "Such as shell.length=0.02 or light.key_intensity=1.5."},
            {"--no-fur", &no_fur_, "", "Draw the skin alone."},
            {"--light", &light_, "RIG", "One of " + join(lighting_rig_names()) + "."},
            {"--size", &size_, "WxH", "The picture's size in pixels; 1280x720 unless given."},
            {"--frame", &frame_, "head|bust|full", "What is in view; bust unless given."},
            {"--eye", &eye_, "x,y,z", "Where the camera is, in scene coordinates."},
            {"--target", &target_, "x,y,z", "What the camera looks at."},
            {"--fov", &fov_, "DEGREES", "The vertical field of view."},
            {"--shape", &shapes_, "NAME=WEIGHT", "Hold a face shape or a morph, such as jawOpen=1."},
            {"--expression", &expressions_, "NAME", "Start with an expression on, such as happy."},
            {"--time", &time_, "SECONDS", "The moment of idle motion and wind to show, or to start from."},
            {"--seed", &seed_, "N", "Another arrangement of the hairs."},
            {"--renderer", &renderer_, "fast|reference", "reference draws each layer in full; fast unless given."},
        });
    return own;
}

SceneOptions SceneFlags::scene_options() const {
    SceneOptions options{.materials = materials_, .settings = settings_, .no_fur = no_fur_, .shapes = shapes_};
    options.expressions = expressions_;
    if (light_) {
        options.lighting = lighting_rig(*light_);
    }
    if (size_) {
        options.size = size_value("--size", *size_);
    }
    if (frame_) {
        options.framing = choice_value<Framing>("--frame", *frame_, {"head", "bust", "full"});
    }
    if (eye_) {
        options.eye = point_value("--eye", *eye_);
    }
    if (target_) {
        options.target = point_value("--target", *target_);
    }
    if (fov_) {
        options.fov_degrees = static_cast<float>(number_value("--fov", *fov_, 0.01, 170));
    }
    if (seed_) {
        options.seed =
            static_cast<std::uint32_t>(whole_value("--seed", *seed_, 0, std::numeric_limits<std::uint32_t>::max()));
    }
    if (renderer_) {
        options.method = choice_value<RenderMethod>("--renderer", *renderer_, {"fast", "reference"});
    }
    return options;
}

std::optional<double> SceneFlags::time() const {
    return time_ ? std::optional(number_value("--time", *time_, 0, 1e7)) : std::nullopt;
}

}  // namespace floof
