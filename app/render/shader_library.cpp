#include "render/shader_library.h"

#include <fmt/core.h>

#include <array>
#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>

#include "render/llvmpipe.h"

namespace floof {
namespace {

/// In the order of Feature's bits.
constexpr std::array kFeatureNames = {"HAS_BASE_TEXTURE",
                                      "HAS_EMISSIVE_TEXTURE",
                                      "HAS_VERTEX_TINT",
                                      "IS_ALPHA_MASKED",
                                      "IS_ALPHA_BLENDED",
                                      "HAS_FUR",
                                      "HAS_MASK",
                                      "HAS_FINE_MASK",
                                      "HAS_PATTERN",
                                      "IS_MERGED",
                                      "IS_FIRST_PASS",
                                      "IS_ENLARGED",
                                      "IS_VERTEX_LIT",
                                      "IS_GLOSSY",
                                      "IS_COVERED",
                                      "HAS_SHADE_TEXTURE",
                                      "HAS_ANIMATION_MASK",
                                      "HAS_TEXTURE_ALPHA",
                                      "IS_TOON",
                                      "IS_UNLIT",
                                      "EMITS_NOTHING",
                                      "IS_COVERAGE",
                                      "HAS_GLOW",
                                      "HAS_STICKER",
                                      "COPIES_UNIFORMS",
                                      "READS_QUICKLY",
                                      "SHADE_IS_BASE"};

/// Calls `visit(parameter, place)` for each that shaders read. A colour starts a vec4, and numbers fill the rest.
template <typename Visit>
void for_each_shell_value(const Visit& visit) {
    std::size_t place = 0;
    for (const Parameter<ShellParams>& parameter : shell_parameters()) {
        if (parameter.kind == ValueKind::kColour) {
            visit(parameter, place);
            place += 4;
        }
    }
    for (const Parameter<ShellParams>& parameter : shell_parameters()) {
        // Choices and files reach shaders as Features and textures.
        if (parameter.kind != ValueKind::kColour && parameter.kind != ValueKind::kChoice &&
            parameter.kind != ValueKind::kFile) {
            visit(parameter, place++);
        }
    }
}

std::string preamble(Features features) {
    std::string text;
    for (std::size_t bit = 0; bit < kFeatureNames.size(); ++bit) {
        text += fmt::format("#define {} {}\n", kFeatureNames[bit], features >> bit & 1U);
    }
    for_each_shell_value([&](const ParameterInfo& parameter, std::size_t place) {
        text += fmt::format("#define shell_{} shell_values[{}].{}\n", parameter.key, place / 4,
                            parameter.kind == ValueKind::kColour ? "rgb" : std::string(1, "xyzw"[place % 4]));
    });
    return text;
}

void store_value(const glm::vec3& colour, std::size_t place, ShellUniforms& values) {
    const glm::vec3 linear = glm::convertSRGBToLinear(colour);
    for (int channel = 0; channel < 3; ++channel) {
        values.at(place + channel) = linear[channel];
    }
}

void store_value(const std::string& /*text*/, std::size_t /*place*/, ShellUniforms& /*values*/) {}

template <typename Number>
void store_value(const Number& number, std::size_t place, ShellUniforms& values) {
    values.at(place) = static_cast<float>(number);
}

gl::Program compile_variant(const ProgramSource& source) {
    const std::string text =
        preamble(is_llvmpipe() ? source.features : source.features & ~kCopiesUniforms) + source.defines;
    return source.fragment.empty() ? gl::Program({source.first}, text)
                                   : gl::Program({source.first, source.fragment}, text);
}

struct CompiledProgram : gl::Program {
    explicit CompiledProgram(const ProgramSource& source) : gl::Program(compile_variant(source)) {}
};

}  // namespace

const gl::Program* ShaderLibrary::request(const ProgramSource& source) {
    const auto program = cache_.request<CompiledProgram>(source, [source](const std::stop_token&) { return source; });
    if (program) {
        requested_.insert(program.get());
    }
    return program.get();
}

const gl::Program& ShaderLibrary::get(const ProgramSource& source) {
    return *cache_.get<CompiledProgram>(source, [source](const std::stop_token&) { return source; });
}

ShellUniforms shell_uniforms(const ShellParams& shell) {
    ShellUniforms values{};
    for_each_shell_value([&](const Parameter<ShellParams>& parameter, std::size_t place) {
        std::visit([&](const auto& value) { store_value(value, place, values); }, parameter.get(shell));
    });
    return values;
}

}  // namespace floof
