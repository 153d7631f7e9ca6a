#include "import/gltf/gltf_materials.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "core/error.h"
#include "core/working_copy.h"
#include "import/draft/texture_loader.h"
#include "import/gltf/floof_extras.h"
#include "import/gltf/gltf_codes.h"
#include "import/gltf/mtoon.h"

namespace floof {
namespace {

Wrap read_wrap(const JsonCursor& mode) {
    const float code = mode.number(0);
    return code == gltf_code::kClampToEdge      ? Wrap::kClamp
           : code == gltf_code::kMirroredRepeat ? Wrap::kMirror
                                                : Wrap::kRepeat;
}

/// KHR_texture_transform: scale, then rotate counter-clockwise in the image, then offset.
glm::mat3x2 read_uv_transform(const JsonCursor& transform) {
    const glm::vec2 scale = transform["scale"].vector(glm::vec2(1));
    const float angle = transform["rotation"].number(0);
    return {glm::vec2(std::cos(angle), -std::sin(angle)) * scale.x,
            glm::vec2(std::sin(angle), std::cos(angle)) * scale.y, transform["offset"].vector(glm::vec2(0))};
}

/// Blender turns highlights off with either factor, depending on its version.
float read_specular(const JsonCursor& specular) {
    const glm::vec3 colour = specular["specularColorFactor"].vector(glm::vec3(1));
    return std::clamp(specular["specularFactor"].number(1) * std::max({colour.r, colour.g, colour.b}), 0.0F, 1.0F);
}

void read_extra_appearance(const JsonCursor& extra, Appearance& look) {
    if (extra) {
        look.render_queue = static_cast<int>(std::clamp(extra["render_queue"].number(0), 0.0F, kLastRenderQueue));
        look.writes_depth = extra["writes_depth"].flag();
        look.culls_front = extra["culls_front"].flag();
        look.ignores_vertex_colours = extra["ignores_vertex_colours"].flag();
    }
}

/// To within rounding.
bool is_all(const Image& image, const glm::ivec3& colour) {
    for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
        for (int channel = 0; channel < 3; ++channel) {
            if (std::abs(image.rgba[at + channel] - colour[channel]) > 1) {
                return false;
            }
        }
    }
    return true;
}

class MaterialReader {
public:
    MaterialReader(GltfFile& file, Avatar& avatar, std::vector<StandIn>* stand_ins)
        : file_(file), avatar_(avatar), textures_(file.path(), avatar, stand_ins) {}

    Appearance read(std::size_t index) {
        const JsonCursor material = file_["materials"].at(index);
        const JsonCursor extensions = material["extensions"];
        const JsonCursor metal = material["pbrMetallicRoughness"];
        Appearance look;
        if (const JsonCursor gloss = extensions["KHR_materials_pbrSpecularGlossiness"]) {
            look.base_colour = gloss["diffuseFactor"].vector(glm::vec4(1));
            look.base_texture = read_texture(gloss["diffuseTexture"]);
        } else {
            look.base_colour = metal["baseColorFactor"].vector(glm::vec4(1));
            look.base_texture = read_texture(metal["baseColorTexture"]);
        }
        look.base_colour = glm::clamp(look.base_colour, 0.0F, 1.0F);
        look.emissive = material["emissiveFactor"].vector(glm::vec3(0)) *
                        extensions["KHR_materials_emissive_strength"]["emissiveStrength"].number(1);
        look.emissive_texture = read_texture(material["emissiveTexture"]);
        if (is_set(material["emissiveTexture"]["index"]) && !look.emissive_texture) {
            look.emissive = glm::vec3(0);  // Without its map the whole surface would glow.
        }
        const std::string mode = material["alphaMode"].text();
        look.alpha_mode = mode == "MASK" ? AlphaMode::kMask : mode == "BLEND" ? AlphaMode::kBlend : AlphaMode::kOpaque;
        look.alpha_cutoff = material["alphaCutoff"].number(0.5F);
        look.double_sided = material["doubleSided"].flag();
        look.unlit = static_cast<bool>(extensions["KHR_materials_unlit"]);
        warn_of_errors([&] {
            read_mtoon(
                file_, index,
                [&](const JsonCursor& texture, const JsonCursor& mapping) { return read_texture(texture, mapping); },
                look);
        });
        if (!look.unlit && !look.shade) {
            warn_of_errors([&] { read_finish(metal, look); });
            warn_of_errors([&] { look.specular = read_specular(extensions["KHR_materials_specular"]); });
            warn_of_errors([&] { read_occlusion(material["occlusionTexture"], look); });
        }
        if ((!look.unlit || look.shade) && !look.normal_texture) {
            warn_of_errors([&] {
                look.normal_scale = std::clamp(material["normalTexture"]["scale"].number(1), -100.0F, 100.0F);
                look.normal_texture = read_texture(material["normalTexture"]);
            });
        }
        read_extra_appearance(extra_appearance(material), look);
        drop_place_holders(look);
        return look;
    }

private:
    /// For what a model can be drawn without.
    void warn_of_errors(const std::function<void()>& read_part) {
        try {
            read_part();
        } catch (const Error& error) {
            warn(error.what());
        }
    }

    void warn(const std::string& warning) {
        if (std::ranges::count(avatar_.warnings, warning) == 0) {
            avatar_.warnings.push_back(warning);
        }
    }

    void read_finish(const JsonCursor& metal, Appearance& look) {
        look.metallic_roughness_texture = read_texture(metal["metallicRoughnessTexture"]);
        // Beside a map that is lost, the factors are only upper bounds: usually 1, even for cloth.
        if (metal && (look.metallic_roughness_texture || !metal["metallicRoughnessTexture"])) {
            look.roughness = std::clamp(metal["roughnessFactor"].number(1), 0.0F, 1.0F);
            look.metallic = std::clamp(metal["metallicFactor"].number(1), 0.0F, 1.0F);
        }
    }

    void read_occlusion(const JsonCursor& use, Appearance& look) {
        look.occlusion_strength = std::clamp(use["strength"].number(1), 0.0F, 1.0F);
        look.occlusion_texture = read_texture(use);
    }

    /// VRoid gives every material a flat normal map and a black matcap, which would cost time and change nothing.
    void drop_place_holders(Appearance& look) const {
        const auto drop_if_all = [&](std::optional<TextureUse>& use, const glm::ivec3& colour) {
            // A working copy may have averaged fine detail away.
            if (use && is_all(avatar_.images[use->image], colour) &&
                is_all(*at_full_size(avatar_.images[use->image]), colour)) {
                use.reset();
            }
        };
        drop_if_all(look.normal_texture, {128, 128, 255});
        drop_if_all(look.rim.matcap_texture, {0, 0, 0});
    }

    std::optional<TextureUse> read_texture(const JsonCursor& use) { return read_texture(use["index"], use); }

    std::optional<TextureUse> read_texture(const JsonCursor& index, const JsonCursor& use) {
        if (!is_set(index)) {
            return std::nullopt;
        }
        if (const std::size_t count = file_["textures"].size(); index.number(0) >= static_cast<float>(count)) {
            warn(fmt::format("{} is {}, but there are only {} textures, so it is left out", index.place(),
                             index.number(0), count));
            return std::nullopt;
        }
        const JsonCursor texture = index.element_of(file_["textures"]);
        const std::optional<int> image = load_source(texture);
        if (!image) {
            return std::nullopt;
        }
        const JsonCursor transform = use["extensions"]["KHR_texture_transform"];
        const JsonCursor samplers = file_["samplers"];
        const JsonCursor sampler =
            samplers.at(!is_set(texture["sampler"]) ? samplers.size() : texture["sampler"].count());
        return TextureUse{.image = *image,
                          .uv_set = transform["texCoord"].number(use["texCoord"].number(0)) >= 1 ? 1 : 0,
                          .uv_transform = read_uv_transform(transform),
                          .wrap_u = read_wrap(sampler["wrapS"]),
                          .wrap_v = read_wrap(sampler["wrapT"]),
                          .nearest = sampler["magFilter"].number(0) == gltf_code::kNearest};
    }

    std::optional<int> load_source(const JsonCursor& texture) {
        const std::vector<JsonCursor> sources = image_sources(texture);
        if (sources.empty()) {
            warn(fmt::format("{} has no PNG, JPEG or WebP image; export without KTX textures", texture.place()));
        }
        std::optional<int> image;
        for (auto source = sources.begin(); source != sources.end() && !image; ++source) {
            warn_of_errors([&] { image = load_image(source->element_of(file_["images"])); });
        }
        return image;
    }

    std::optional<int> load_image(const JsonCursor& image) {
        const std::string uri = image["uri"].text();
        if (!uri.empty() && !is_data_uri(uri)) {
            return textures_.linked(uri_to_link(file_.path(), uri));
        }
        return textures_.embedded(image.place(), [&] {
            return uri.empty() ? std::string(file_.view_bytes(image["bufferView"])) : decode_data_uri(image["uri"]);
        });
    }

    GltfFile& file_;
    Avatar& avatar_;
    TextureLoader textures_;
};

}  // namespace

std::vector<JsonCursor> image_sources(const JsonCursor& texture) {
    std::vector<JsonCursor> sources = {texture["extensions"]["EXT_texture_webp"]["source"], texture["source"]};
    std::erase_if(sources, [](const JsonCursor& source) { return !source; });
    return sources;
}

JsonCursor extra_appearance(const JsonCursor& material) {
    const JsonCursor extras = material["extras"];
    return extras.is_object() && extras[kExtrasKey].is_object() ? extras[kExtrasKey]["appearance"] : extras.absent();
}

void read_gltf_materials(GltfFile& file, Avatar& avatar, std::vector<StandIn>* stand_ins,
                         const ImportProgress& progress) {
    MaterialReader reader(file, avatar, stand_ins);
    const std::size_t count = file["materials"].size();
    for (std::size_t at = 0; at < count; ++at) {
        progress(static_cast<float>(at) / static_cast<float>(count), "Reading the textures");
        avatar.surfaces.push_back({.name = file["materials"].at(at)["name"].text(), .appearance = reader.read(at)});
    }
    avatar.surfaces.push_back({.name = "default"});
}

}  // namespace floof
