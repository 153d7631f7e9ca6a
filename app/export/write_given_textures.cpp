#include "export/write_given_textures.h"

#include <algorithm>
#include <glm/gtc/color_space.hpp>
#include <map>

#include "core/working_copy.h"
#include "import/gltf/gltf_codes.h"

namespace floof {
namespace {

/// Null if it is not there, or is not an object.
Json* object_at(Json& root, const std::string& pointer) {
    const Json::json_pointer place(pointer);
    return root.contains(place) && root[place].is_object() ? &root[place] : nullptr;
}

Json& made_object(Json& value) {
    return value = value.is_object() ? value : Json::object();
}

/// A texture of `image` that is read as the old base colour was, unless `use` says that it now lies in another layout.
Json texture_info(GlbWriter& glb, const std::string& material_path, const TextureUse& use, std::size_t image) {
    const Json* old = object_at(glb.json(), material_path + "/pbrMetallicRoughness/baseColorTexture");
    Json info = old != nullptr ? *old : Json::object();
    Json texture = {{"source", image}};
    if (const Json* old_texture = object_at(glb.json(), "/textures/" + info.value("index", Json()).dump());
        old_texture != nullptr && old_texture->contains("sampler")) {
        texture["sampler"] = (*old_texture)["sampler"];
    }
    if (Json* sampler = object_at(glb.json(), "/samplers/" + texture.value("sampler", Json()).dump());
        sampler != nullptr && !use.nearest && sampler->value("magFilter", Json()) == gltf_code::kNearest) {
        texture.erase("sampler");
    }
    info["index"] = glb.add("textures", std::move(texture));
    if (use.uv_transform == glm::mat3x2(1)) {
        info.erase("extensions");
        info["texCoord"] = use.uv_set;
    }
    return info;
}

/// `shade_image` is the same as `image` unless the surface has been painted.
void repoint_material(GlbWriter& glb, std::size_t surface, const Appearance& look, std::size_t image,
                      std::size_t shade_image) {
    const std::string path = "/materials/" + std::to_string(surface);
    const Json info = texture_info(glb, path, *look.base_texture, image);
    const Json shade_info = shade_image == image ? info : texture_info(glb, path, *look.base_texture, shade_image);

    Json& material = glb.json()["materials"][surface];
    made_object(material["pbrMetallicRoughness"])
        .update({{"baseColorTexture", info}, {"baseColorFactor", {1, 1, 1, look.base_colour.a}}});
    const bool glows = look.emissive_texture && look.emissive_texture->image == look.base_texture->image;
    if (glows) {
        material["emissiveTexture"] = info;
    }
    if (Json* old_style = object_at(material, "/extensions/KHR_materials_pbrSpecularGlossiness")) {
        old_style->update({{"diffuseTexture", info}, {"diffuseFactor", {1, 1, 1, look.base_colour.a}}});
    }
    const glm::vec3 shade = look.shade ? look.shade->colour : glm::vec3(1);
    if (Json* mtoon = object_at(material, "/extensions/VRMC_materials_mtoon")) {
        mtoon->update({{"shadeMultiplyTexture", shade_info}, {"shadeColorFactor", {shade.r, shade.g, shade.b}}});
    }
    if (Json* mtoon = object_at(glb.json(), "/extensions/VRM/materialProperties/" + std::to_string(surface))) {
        const glm::vec3 stored = glm::convertLinearToSRGB(shade);
        made_object((*mtoon)["vectorProperties"])
            .update({{"_Color", {1, 1, 1, look.base_colour.a}}, {"_ShadeColor", {stored.r, stored.g, stored.b, 1}}});
        made_object((*mtoon)["textureProperties"])
            .update({{"_MainTex", info["index"]}, {"_ShadeTexture", shade_info["index"]}});
        if (look.base_texture->uv_transform == glm::mat3x2(1)) {
            (*mtoon)["vectorProperties"].update({{"_MainTex", {0, 0, 1, 1}}, {"_ShadeTexture", {0, 0, 1, 1}}});
        }
        if (glows) {
            (*mtoon)["textureProperties"]["_EmissionMap"] = info["index"];
        }
    }
}

}  // namespace

void write_given_textures(GlbWriter& glb, const Avatar& avatar, const ModelFiles& model, const SourceGltf& original) {
    std::map<int, std::size_t> written;
    for (std::size_t surface = 0; surface < avatar.surfaces.size(); ++surface) {
        const auto given = std::ranges::find(model, avatar.surfaces[surface].name, &ModelFile::surface);
        if (given != model.end() && original.material_of(surface)) {
            const Appearance& look = avatar.surfaces[surface].appearance;
            const auto write = [&](const TextureUse& use) {
                if (!written.contains(use.image)) {
                    written[use.image] = add_image(glb, encode_png(*at_full_size(avatar.images[use.image])),
                                                   given->path.empty() ? given->surface : given->path.stem().string());
                }
                return written[use.image];
            };
            const std::size_t image = write(*look.base_texture);
            repoint_material(glb, surface, look, image,
                             look.shade && look.shade->texture ? write(*look.shade->texture) : image);
        }
    }
}

}  // namespace floof
