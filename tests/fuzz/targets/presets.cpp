#include <memory>

#include "fuzz/targets/targets.h"
#include "material/preset_file.h"
#include "support/folders.h"

namespace floof::test {
namespace {

constexpr const char* kTypedPreset =
    "\xEF\xBB\xBF{ // As typed.\r\n"
    R"("Name": "Red", "shell": {"Length": "0.02", "layers": 24, /* */ "fins": true,},
                                        "strands": {}, "sprite": {"enabled": false}, "unknown": [1, {"a": null}],})";

bool read_preset(const ScratchFolder& folder, std::string_view bytes) {
    const std::string resolved = describe_resolved(load_preset(folder.write("preset.json", bytes)));
    try {
        require(describe_resolved(load_preset(folder.write("preset.json", resolved))) == resolved,
                "a preset reads back as it was written");
    } catch (const std::runtime_error& error) {
        require(false, error.what());
    }
    return true;
}

}  // namespace

std::vector<FuzzTarget> preset_targets() {
    const auto folder = std::make_shared<ScratchFolder>();
    return {{"preset", {kTypedPreset, describe_resolved(load_material("default"))}, [folder](std::string_view bytes) {
                 return read_preset(*folder, bytes);
             }}};
}

}  // namespace floof::test
