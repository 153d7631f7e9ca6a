#include "export/write_materials.h"

#include <algorithm>
#include <glm/common.hpp>

#include "core/working_copy.h"
#include "import/gltf/floof_extras.h"
#include "import/gltf/gltf_codes.h"
#include "import/gltf/gltf_materials.h"
#include "import/gltf/mtoon.h"
#include "material/preset_file.h"
#include "material/sections.h"
#include "os/utf8.h"

namespace floof {
namespace {

/// Renumbers the textures of a material from the original file, and mends what exporters often get wrong.
void renumber_and_repair(Json& object, SourceGltf& original) {
    std::vector<std::string> dropped;
    for (const auto& [key, value] : object.items()) {
        if (value.is_object()) {
            renumber_and_repair(value, original);
        }
        if (value.is_null() || key == "extras") {
            dropped.push_back(key);
        } else if (key == "texCoord") {
            value = value.is_number() && value >= 1 ? 1 : 0;
        } else if (key.ends_with("Texture") && value.is_object()) {
            const std::optional<std::size_t> texture = original.texture(value["index"]);
            value["index"] = texture.value_or(0);
            dropped.insert(dropped.end(), texture ? 0 : 1, key);
        } else if (key == "metallicFactor" || key == "roughnessFactor" || key == "baseColorFactor") {
            for (Json& number : value) {
                number = number.is_number() ? std::clamp(number.get<double>(), 0.0, 1.0) : 1.0;
            }
        }
    }
    for (const std::string& key : dropped) {
        object.erase(key);
    }
}

void set_emission_and_alpha(Json& material, const Appearance& look) {
    const glm::vec3 emission = glm::max(look.emissive, 0.0F);
    const float strength = std::max({1.0F, emission.r, emission.g, emission.b});
    material["emissiveFactor"] = {emission.r / strength, emission.g / strength, emission.b / strength};
    if (strength > 1 || material.contains(Json::json_pointer("/extensions/KHR_materials_emissive_strength"))) {
        material["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] = strength;
    }
    material["alphaMode"] = look.alpha_mode == AlphaMode::kMask    ? "MASK"
                            : look.alpha_mode == AlphaMode::kBlend ? "BLEND"
                                                                   : "OPAQUE";
    material.erase("alphaCutoff");
    if (look.alpha_mode == AlphaMode::kMask) {
        material["alphaCutoff"] = std::max(look.alpha_cutoff, 0.0F);
    }
}

/// What a Unity material can say, and glTF cannot.
void set_extra_appearance(Json& material, const Appearance& look) {
    if (look.render_queue != Appearance{}.render_queue || look.writes_depth || look.culls_front ||
        look.ignores_vertex_colours) {
        material["extras"][kExtrasKey]["appearance"] = {{"render_queue", look.render_queue},
                                                        {"writes_depth", look.writes_depth},
                                                        {"culls_front", look.culls_front},
                                                        {"ignores_vertex_colours", look.ignores_vertex_colours}};
    }
}

int wrap_code(Wrap wrap) {
    return wrap == Wrap::kClamp    ? gltf_code::kClampToEdge
           : wrap == Wrap::kMirror ? gltf_code::kMirroredRepeat
                                   : gltf_code::kRepeat;
}

class MaterialWriter {
public:
    MaterialWriter(GlbWriter& glb, const Avatar& avatar) : glb_(glb), avatar_(avatar) {}

    /// For a model that is not a glTF.
    Json describe(const Appearance& look) {
        const glm::vec4& colour = look.base_colour;
        Json metal = {{"baseColorFactor", {colour.r, colour.g, colour.b, colour.a}},
                      {"metallicFactor", look.metallic},
                      {"roughnessFactor", look.roughness}};
        add_texture(metal, "baseColorTexture", look.base_texture);
        add_texture(metal, "metallicRoughnessTexture", look.metallic_roughness_texture);
        Json material = {{"pbrMetallicRoughness", metal}, {"doubleSided", look.double_sided}};
        add_texture(material, "emissiveTexture", look.emissive_texture);
        add_texture(material, "normalTexture", look.normal_texture, {{"scale", look.normal_scale}});
        add_texture(material, "occlusionTexture", look.occlusion_texture, {{"strength", look.occlusion_strength}});
        if (look.specular < 1) {
            material["extensions"]["KHR_materials_specular"]["specularFactor"] = look.specular;
        }
        if (look.unlit) {
            material["extensions"]["KHR_materials_unlit"] = Json::object();
        }
        if (look.shade) {
            material["extensions"]["VRMC_materials_mtoon"] = describe_mtoon(look, *look.shade);
        }
        return material;
    }

    Json describe(Material material) {
        material.chosen = nullptr;  // An export has the fur as it is worn.
        Json coat = {{"preset", preset_document(material, "/")}};
        for (const MaterialSection& section : material_sections()) {
            for (const MaterialKey& key : section.keys) {
                if (const auto picture = find_map(material, key.name); picture && section.is_in(material)) {
                    const std::filesystem::path file = os::to_path(std::get<std::string>(key.get(material)));
                    const std::string name = file.stem().string() + ".png";
                    coat["preset"][section.name][std::string(key.row->key)] = name;
                    coat["pictures"][key.name] = image(*picture, name);
                }
            }
        }
        return coat;
    }

private:
    Json describe_mtoon(const Appearance& look, const ToonShade& shade) {
        const auto list = [](const glm::vec3& colour) {
            const glm::vec3 allowed = glm::clamp(colour, 0.0F, 1.0F);
            return Json{allowed.r, allowed.g, allowed.b};
        };
        const ToonOutline& outline = look.outline;
        const int offset = look.render_queue - mtoon_queue(look.writes_depth);
        Json mtoon = {{"specVersion", "1.0"},
                      {"transparentWithZWrite", look.writes_depth},
                      {"renderQueueOffsetNumber", look.alpha_mode != AlphaMode::kBlend ? 0
                                                  : look.writes_depth                  ? std::clamp(offset, 0, 9)
                                                                                       : std::clamp(offset, -9, 0)},
                      {"shadeColorFactor", list(shade.colour)},
                      {"shadingShiftFactor", shade.shift},
                      {"shadingToonyFactor", shade.toony},
                      {"giEqualizationFactor", shade.gi_equalisation},
                      {"matcapFactor", list(look.rim.matcap_colour)},
                      {"parametricRimColorFactor", list(look.rim.colour)},
                      {"parametricRimFresnelPowerFactor", look.rim.fresnel_power},
                      {"parametricRimLiftFactor", look.rim.lift},
                      {"rimLightingMixFactor", look.rim.lighting_mix},
                      {"outlineWidthMode", outline.width <= 0     ? "none"
                                           : outline.screen_width ? "screenCoordinates"
                                                                  : "worldCoordinates"},
                      {"outlineWidthFactor", std::max(outline.width, 0.0F)},
                      {"outlineColorFactor", list(outline.colour)},
                      {"outlineLightingMixFactor", outline.lighting_mix},
                      {"uvAnimationScrollXSpeedFactor", look.uv_animation.scroll.x},
                      {"uvAnimationScrollYSpeedFactor", look.uv_animation.scroll.y},
                      {"uvAnimationRotationSpeedFactor", look.uv_animation.rotation}};
        add_texture(mtoon, "shadeMultiplyTexture", shade.texture);
        add_texture(mtoon, "shadingShiftTexture", shade.shift_texture, {{"scale", shade.shift_texture_scale}});
        add_texture(mtoon, "matcapTexture", look.rim.matcap_texture);
        add_texture(mtoon, "rimMultiplyTexture", look.rim.texture);
        add_texture(mtoon, "outlineWidthMultiplyTexture", outline.width_texture);
        add_texture(mtoon, "uvAnimationMaskTexture", look.uv_animation.mask);
        return mtoon;
    }

    /// `info` holds what goes beside the texture's index.
    void add_texture(Json& owner, const char* key, const std::optional<TextureUse>& use, Json info = Json::object()) {
        if (!use) {
            return;
        }
        Json sampler = {{"wrapS", wrap_code(use->wrap_u)}, {"wrapT", wrap_code(use->wrap_v)}};
        if (use->nearest) {
            sampler["magFilter"] = gltf_code::kNearest;
        }
        const std::size_t source = image(avatar_.images[use->image], fmt::format("texture {}", use->image));
        info["index"] =
            glb_.add("textures", {{"source", source}, {"sampler", glb_.add("samplers", std::move(sampler))}});
        info["texCoord"] = use->uv_set;
        // Textures of FBX, OBJ and Unity are never rotated.
        if (const glm::mat3x2& matrix = use->uv_transform; matrix != glm::mat3x2(1)) {
            info["extensions"]["KHR_texture_transform"] = {{"offset", {matrix[2].x, matrix[2].y}},
                                                           {"scale", {matrix[0].x, matrix[1].y}}};
        }
        owner[key] = std::move(info);
    }

    std::size_t image(const Image& picture, const std::string& name) {
        const auto [entry, is_new] = images_.try_emplace(&picture);
        if (is_new) {
            entry->second = add_image(glb_, encode_png(*at_full_size(picture)), name);
        }
        return entry->second;
    }

    GlbWriter& glb_;
    const Avatar& avatar_;
    std::map<const Image*, std::size_t> images_;
};

}  // namespace

void write_materials(GlbWriter& glb, const Avatar& avatar, std::span<const SurfaceToExport> surfaces,
                     SourceGltf* original) {
    MaterialWriter writer(glb, avatar);
    for (std::size_t at = 0; at < surfaces.size(); ++at) {
        const Surface& surface = avatar.surfaces[at];
        const std::optional<std::size_t> own = original != nullptr ? original->material_of(at) : std::nullopt;
        Json material;
        bool needs_extras = true;
        if (own) {
            const JsonCursor source = original->file()["materials"].at(*own);
            material = source.json();
            needs_extras = static_cast<bool>(extra_appearance(source));
            renumber_and_repair(material, *original);
        } else {
            material = writer.describe(surface.appearance);
        }
        material["name"] = surface.name;
        set_emission_and_alpha(material, surface.appearance);
        if (needs_extras) {
            set_extra_appearance(material, surface.appearance);
        }
        if (!is_bare(surfaces[at].material)) {
            material["extras"][kExtrasKey].update(writer.describe(surfaces[at].material));
            if (surfaces[at].keeps_bare_colour) {
                material["extras"][kExtrasKey]["keeps_bare_colour"] = true;
            }
        }
        glb.add("materials", std::move(material));
    }
}

}  // namespace floof
