#include <fmt/core.h>

#include "cli/command.h"
#include "cli/scene_flags.h"
#include "runtime/furify_scene.h"
#include "runtime/save_avatar.h"

namespace floof {

void run_furify(const Arguments& arguments) {
    std::string avatar;
    std::string out;
    std::vector<std::string> materials;
    arguments.parse(std::vector<Option>{
        {"AVATAR", &avatar, "", kAvatarHelp},
        {"--out", &out, "DIR", "Where to write the avatar folder."},
        {"--material", &materials, "NAME|FILE", "The preset to groom, for all surfaces; SURFACE=FILE for one."},
    });
    Scene scene = load_scene(avatar, {.materials = materials});
    const std::vector<std::string> notes = furify_scene(scene);
    save_avatar(scene, out);
    for (const std::string& note : notes) {
        fmt::print("{}\n", note);
    }
    fmt::print("Wrote {}\n", out);
}

}  // namespace floof
