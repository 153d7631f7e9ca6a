#pragma once

#include <glm/vec4.hpp>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "gl/program.h"
#include "material/shell_params.h"

namespace floof {

/// Compile-time switches of the shaders. Texture reads and `discard` cost even in a branch that is not taken.
enum Feature : unsigned {
    kHasBaseTexture = 1U << 0U,
    kHasEmissiveTexture = 1U << 1U,
    kHasVertexTint = 1U << 2U,
    kIsAlphaMasked = 1U << 3U,
    kIsAlphaBlended = 1U << 4U,
    kHasFur = 1U << 5U,
    kHasMask = 1U << 6U,
    kHasFineMask = 1U << 7U,
    kHasPattern = 1U << 8U,
    kIsMerged = 1U << 9U,
    kIsFirstPass = 1U << 10U,
    kIsEnlarged = 1U << 11U,
    kIsVertexLit = 1U << 12U,
    kIsGlossy = 1U << 13U,
    kIsWellCovered = 1U << 14U,
    kHasShadeTexture = 1U << 15U,
};
using Features = unsigned;

inline constexpr int kFinSegments = 3;

/// Compiles each program the first time that it is asked for. Names are string literals, and files in shaders/passes.
class ShaderLibrary {
public:
    const gl::Program& graphics(std::string_view vertex, std::string_view fragment, Features features = 0);
    const gl::Program& compute(std::string_view file, Features features = 0) { return graphics(file, "", features); }

private:
    std::map<std::tuple<std::string_view, std::string_view, Features>, gl::Program> programs_;
};

/// The content of the uniform block behind the shaders' shell_* names. Colours become linear.
std::vector<glm::vec4> shell_uniforms(const ShellParams& shell);

}  // namespace floof
