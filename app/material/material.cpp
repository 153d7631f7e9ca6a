#include "material/material.h"

#include <algorithm>

#include "material/sections.h"
#include "material/setting.h"

namespace floof {

bool is_bare(const Material& material) {
    return std::ranges::none_of(material_sections(), [&](const MaterialSection& each) { return each.is_in(material); });
}

bool same_coat(const Material& a, const Material& b) {
    return a.mask == b.mask && a.maps == b.maps && a.reference_height == b.reference_height &&
           std::ranges::all_of(material_sections(), [&](const MaterialSection& each) { return each.is_same(a, b); });
}

std::shared_ptr<const Image> find_map(const Material& material, std::string_view key) {
    if (key == kMaskKey) {
        return material.mask;
    }
    const auto found = material.maps.find(key);
    return found == material.maps.end() ? nullptr : found->second;
}

float length_scale(const Material& material, float avatar_height) {
    return material.reference_height > 0 && avatar_height > 0 ? avatar_height / material.reference_height : 1;
}

ShellParams resolved_shell(const Material& material, float avatar_height) {
    if (!material.shell) {
        return {.enabled = false, .vertex_color = "auto"};
    }
    return with_scaled_lengths(*material.shell, shell_parameters(), length_scale(material, avatar_height));
}

void set_shell_value(Material& material, const Parameter<ShellParams>& parameter, const Value& value) {
    set_value(material, material_key(std::string("shell.").append(parameter.key)), value);
}

void apply_setting(Material& material, std::string_view setting) {
    const ParameterInfo& height = reference_height_parameter();
    std::vector<std::string> names = material_key_names();
    names.emplace_back(height.key);
    const auto [index, text] = parse_setting(setting, names);
    if (names[index] == height.key) {
        material.reference_height = std::get<float>(value_from_text(height, text, height.key));
    } else {
        const MaterialKey& key = material_key(names[index]);
        set_value(material, key, value_from_text(*key.row, text, key.name));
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
