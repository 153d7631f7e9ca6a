#pragma once

#include <cstdint>
#include <glm/mat3x2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <string>

namespace floof {

enum class Wrap { kRepeat, kClamp, kMirror };
enum class AlphaMode { kOpaque, kMask, kBlend };

struct TextureUse {
    int image = 0;                ///< Index into Avatar::images.
    int uv_set = 0;               ///< 0 or 1.
    glm::mat3x2 uv_transform{1};  ///< Applied to (u, v, 1).
    Wrap wrap_u = Wrap::kRepeat;
    Wrap wrap_v = Wrap::kRepeat;
    bool nearest = false;  ///< Magnify without smoothing.
};

/// The colour that a toon material, such as VRM's MToon, takes where the light does not reach.
struct ToonShade {
    glm::vec3 colour{0};
    std::optional<TextureUse> texture;
    float shift = 0;     ///< Added to the cosine of the light's angle, so more is lit.
    float toony = 0.9F;  ///< 0 fades from lit to shade over the whole ball; 1 is a hard edge.
};

/// How a surface looks without fur. Colours are linear; textures are sRGB.
struct Appearance {
    glm::vec4 base_colour{1};
    std::optional<TextureUse> base_texture;
    glm::vec3 emissive{0};
    std::optional<TextureUse> emissive_texture;
    float roughness = 0.8F;
    float metallic = 0;
    AlphaMode alpha_mode = AlphaMode::kOpaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    bool unlit = false;
    std::optional<ToonShade> shade;
};

/// All the triangles of one material. Surfaces own separate ranges of the mesh, which together fill it.
struct Surface {
    std::string name;  ///< Unique in the avatar, and the same at every import.
    std::uint32_t first_vertex = 0;
    std::uint32_t vertex_count = 0;
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    Appearance appearance;
};

}  // namespace floof
