#include "material/material.h"

#include "material/setting.h"

namespace floof {
namespace {

/// The file keeps its own name even if it is a link, as in a folder that a version control tool manages.
std::filesystem::path with_real_folder(const std::filesystem::path& file) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(file).parent_path()) / file.filename();
}

}  // namespace

float length_scale(const Material& material, float avatar_height) {
    return material.reference_height > 0 && avatar_height > 0 ? avatar_height / material.reference_height : 1;
}

ShellParams resolved_shell(const Material& material, float avatar_height) {
    if (!material.shell) {
        return {.enabled = false, .vertex_color = "auto"};
    }
    ShellParams shell = *material.shell;
    const float scale = length_scale(material, avatar_height);
    for (const Parameter<ShellParams>& parameter : shell_parameters()) {
        if (parameter.scaling != Scaling::kNone) {
            const float factor = parameter.scaling == Scaling::kLength ? scale : 1 / scale;
            parameter.set(shell, std::get<float>(parameter.get(shell)) * factor);
        }
    }
    return shell;
}

void set_shell_value(Material& material, const Parameter<ShellParams>& parameter, const Value& value) {
    ShellParams shell = material.shell.value_or(ShellParams{});
    parameter.set(shell, value);
    if (parameter.key == "mask") {
        material.mask = shell.mask.empty() ? nullptr : std::make_shared<const Image>(load_image(shell.mask));
        shell.mask = shell.mask.empty() ? "" : with_real_folder(shell.mask);
    }
    material.shell = std::move(shell);
}

void apply_setting(Material& material, std::string_view setting) {
    const ParameterInfo& height = reference_height_parameter();
    std::vector<std::string> keys = parameter_keys(shell_parameters(), "shell.");
    keys.emplace_back(height.key);
    const auto [index, text] = parse_setting(setting, keys);
    if (keys[index] == height.key) {
        material.reference_height = std::get<float>(value_from_text(height, text, height.key));
    } else {
        const Parameter<ShellParams>& parameter = shell_parameters()[index];
        set_shell_value(material, parameter, value_from_text(parameter, text, keys[index]));
    }
}

const ParameterInfo& reference_height_parameter() {
    static const ParameterInfo row{
        .key = "reference_height",
        .omitted = 0.0F,
        .label = "Reference height",
        .unit = "model units",
        .help = "Lengths are scaled by the avatar's height over this. 0 takes them as they are.",
        .max = 100000};
    return row;
}

}  // namespace floof
