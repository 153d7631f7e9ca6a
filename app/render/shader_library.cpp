#include "render/shader_library.h"

#include <fmt/core.h>

#include <array>
#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>

#include "fur/hair_volume.h"

namespace floof {
namespace {

/// In the order of Feature's bits.
constexpr std::array kFeatureNames = {"HAS_BASE_TEXTURE", "HAS_EMISSIVE_TEXTURE",
                                      "HAS_VERTEX_TINT",  "IS_ALPHA_MASKED",
                                      "IS_ALPHA_BLENDED", "HAS_FUR",
                                      "HAS_MASK",         "HAS_FINE_MASK",
                                      "HAS_PATTERN",      "IS_MERGED",
                                      "IS_FIRST_PASS",    "IS_ENLARGED",
                                      "IS_VERTEX_LIT",    "IS_GLOSSY",
                                      "IS_WELL_COVERED",  "HAS_SHADE_TEXTURE"};

std::string preamble(Features features) {
    std::string text = fmt::format(
        "#define TILE_HAIRS {}.0\n#define TEXELS_PER_HAIR {}.0\n#define VOLUME_SLICES {}.0\n"
        "#define MOST_EXTINCTION {:f}\n#define FIN_SEGMENTS {}\n",
        kTileHairs, kTexelsPerHair, kVolumeSlices, kMostExtinction, kFinSegments);
    for (std::size_t bit = 0; bit < kFeatureNames.size(); ++bit) {
        text += fmt::format("#define {} {}\n", kFeatureNames[bit], features >> bit & 1U);
    }
    std::size_t slot = 0;
    for (const ParameterInfo& parameter : shell_parameters()) {
        text += fmt::format("#define shell_{} shell_values[{}].{}\n", parameter.key, slot++,
                            parameter.kind == ValueKind::kColour ? "rgb" : "x");
    }
    return text + fmt::format("#define SHELL_VALUE_COUNT {}\n", slot);
}

glm::vec4 to_uniform(const glm::vec3& colour) {
    return {glm::convertSRGBToLinear(colour), 1};
}

/// Choices and files reach shaders as Features and textures.
glm::vec4 to_uniform(const std::string& /*text*/) {
    return glm::vec4(0);
}

template <typename Number>
glm::vec4 to_uniform(const Number& number) {
    return glm::vec4(static_cast<float>(number));
}

}  // namespace

const gl::Program& ShaderLibrary::graphics(std::string_view vertex, std::string_view fragment, Features features) {
    gl::Program& program = programs_[{vertex, fragment, features}];
    if (program.id() == 0) {
        const std::string first = fmt::format("passes/{}", vertex);
        program = fragment.empty() ? gl::Program({first}, preamble(features))
                                   : gl::Program({first, fmt::format("passes/{}", fragment)}, preamble(features));
    }
    return program;
}

std::vector<glm::vec4> shell_uniforms(const ShellParams& shell) {
    std::vector<glm::vec4> values;
    for (const Parameter<ShellParams>& parameter : shell_parameters()) {
        values.push_back(std::visit([](const auto& value) { return to_uniform(value); }, parameter.get(shell)));
    }
    return values;
}

}  // namespace floof
