#include "cli/scene_flags.h"

#include "cli/values.h"
#include "core/text.h"
#include "platform/gpu_choice.h"

namespace floof {
namespace {

Lighting rig_value(std::string_view /*flag*/, std::string_view text) {
    return lighting_rig(text);
}

}  // namespace

Option groom_option(GroomMode& mode) {
    return {"--groom", into(mode, choice_value<GroomMode>, std::vector<std::string>{"auto", "none"}), "auto|none",
            "auto, the default, grooms a character that has no comb of its own; none is the preset alone."};
}

Option texture_option(std::vector<std::string>& textures) {
    return {"--texture", &textures, "SURFACE=FILE", "Gives a surface its colour picture."};
}

Option gpu_option() {
    return {"--gpu", ReadFlag([](std::string_view /*flag*/, std::string_view wanted) { choose_gpu(wanted); }), "N|NAME",
            "The graphics card to draw with, as `floof doctor` lists them."};
}

std::vector<Option> SceneFlags::after(std::vector<Option> own) {
    using Names = std::vector<std::string>;
    own.insert(
        own.end(),
        {
            {"--material", &scene.materials, "[SURFACE=]PRESET", "A preset's name or file, for all surfaces or one."},
            {"--coat", &scene.coats, "[SURFACE=]PRESET",
             "A preset's coat alone: the avatar keeps its colours, mask and strands."},
            {"--coat-colours", &scene.coat_colours, "", "With --coat, takes the preset's colours too."},
            {"--set", &scene.settings, "KEY=VALUE", "Such as shell.length=0.02 or light.key_intensity=1.5."},
            texture_option(scene.textures),
            groom_option(scene.groom),
            {"--no-fur", &scene.no_fur, "", "Draw the skin alone."},
            {"--light", into(scene.lighting, rig_value), "RIG", "One of " + join(lighting_rig_names()) + "."},
            {"--size", into(scene.size, size_value), "WxH", "The picture's size in pixels; 1280x720 unless given."},
            {"--frame", into(scene.framing, choice_value<Framing>, Names{"head", "bust", "full"}), "head|bust|full",
             "What is in view; bust unless given."},
            {"--eye", into(scene.eye, point_value), "x,y,z", "Where the camera is, in scene coordinates."},
            {"--target", into(scene.target, point_value), "x,y,z", "What the camera looks at."},
            {"--fov", into(scene.fov_degrees, number_value, 0.01, 170), "DEGREES", "The vertical field of view."},
            {"--shape", &scene.shapes, "NAME=WEIGHT", "Hold a face shape or a morph, such as jawOpen=1."},
            {"--expression", &scene.expressions, "NAME", "Start with an expression on, such as happy."},
            {"--gesture", &scene.gesture, "NAME|FILE", "Play a gesture, such as wave, or a .vrma file, from time 0."},
            {"--prop", &scene.props, "NAME|FILE", "Wear a prop, such as headphones, or a .glb or .png file."},
            {"--touch", &scene.touches, "x,y,z,RADIUS", "A ball, in scene coordinates, that presses the fur aside."},
            {"--time", into(time, number_value, 0, 1e7), "SECONDS",
             "The moment of idle motion and wind to show, or to start from."},
            {"--seed", into(scene.seed, whole_value, 0, UINT32_MAX), "N", "Another arrangement of the hairs."},
            {"--renderer", into(scene.method, choice_value<RenderMethod>, Names{"fast", "reference"}), "fast|reference",
             "reference draws each layer in full; fast unless given."},
            gpu_option(),
        });
    return own;
}

}  // namespace floof
