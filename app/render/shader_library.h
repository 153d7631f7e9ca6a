#pragma once

#include <array>
#include <glm/vec4.hpp>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gl/program.h"
#include "material/shell_params.h"
#include "render/bake_cache.h"
#include "render/bindings.h"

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
    kIsCovered = 1U << 14U,
    kHasShadeTexture = 1U << 15U,
    kHasAnimationMask = 1U << 16U,
    kHasTextureAlpha = 1U << 17U,
    kIsToon = 1U << 18U,
    kIsUnlit = 1U << 19U,
    kEmitsNothing = 1U << 20U,
    kIsCoverage = 1U << 21U,
    kHasGlow = 1U << 22U,
    kHasSticker = 1U << 23U,
    kCopiesUniforms = 1U << 24U,  ///< See shaders/common/uniform_copies.glsl. It is dropped on a GPU.
    kReadsQuickly = 1U << 25U,    ///< Each texture is read once, by its mip level, as under hair.
    kShadeIsBase = 1U << 26U,     ///< One read serves both.
};
using Features = unsigned;

/// `features` if the condition holds, and otherwise none.
constexpr Features features_if(bool condition, Features features) {
    return condition ? features : 0U;
}

/// One variant of a program. File names are string literals, and count from shaders/.
struct ProgramSource {
    std::string_view first;     ///< A vertex shader or a compute shader.
    std::string_view fragment;  ///< Empty for a compute shader.
    Features features = 0;
    std::string defines;  ///< Lines of GLSL that come before the files.

    bool operator==(const ProgramSource&) const = default;
};

/// Compiles each program once, and keeps it for as long as the cache lives.
class ShaderLibrary {
public:
    explicit ShaderLibrary(BakeCache& cache) : cache_(cache) {}

    /// As BakeCache::request: null until it is ready.
    const gl::Program* request(const ProgramSource& source);

    /// Compiles it now if need be, so it suits only programs that the first frame uses.
    const gl::Program& get(const ProgramSource& source);

    /// What request() has returned since the last call.
    using Programs = std::set<const gl::Program*>;
    Programs take_requested() { return std::exchange(requested_, {}); }

private:
    BakeCache& cache_;
    Programs requested_;
};

/// The content of the uniform block behind the shaders' shell_* names. Colours become linear.
using ShellUniforms = std::array<float, std::size_t{4} * glsl::SHELL_VALUE_COUNT>;
ShellUniforms shell_uniforms(const ShellParams& shell);

}  // namespace floof
