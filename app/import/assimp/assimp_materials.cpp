#include "import/assimp/assimp_materials.h"

#include <assimp/scene.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "import/draft/texture_loader.h"

namespace floof {
namespace {

Wrap to_wrap(aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Clamp    ? Wrap::kClamp
           : mode == aiTextureMapMode_Mirror ? Wrap::kMirror
                                             : Wrap::kRepeat;
}

/// A colour or a factor from 0 to 1; what is not a number reads as 0.
float clamp_to_unit(float value) {
    return value > 0 ? std::min(value, 1.0F) : 0;
}

glm::vec3 read_colour(const aiMaterial& material, const char* key, unsigned type, unsigned index, float fallback) {
    aiColor3D colour(fallback);
    material.Get(key, type, index, colour);
    return {clamp_to_unit(colour.r), clamp_to_unit(colour.g), clamp_to_unit(colour.b)};
}

bool is_colour(int type) {
    return type == aiTextureType_DIFFUSE || type == aiTextureType_BASE_COLOR;
}

std::vector<std::string> linked_textures(const aiScene& scene, bool (*is_wanted)(int type)) {
    std::vector<std::string> links;
    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
        for (int type = aiTextureType_DIFFUSE; type <= AI_TEXTURE_TYPE_MAX; ++type) {
            aiString link;
            if (is_wanted(type) &&
                material->GetTexture(static_cast<aiTextureType>(type), 0, &link) == aiReturn_SUCCESS &&
                scene.GetEmbeddedTexture(link.C_Str()) == nullptr) {
                links.emplace_back(link.C_Str());
            }
        }
    }
    return links;
}

class AssimpMaterialReader {
public:
    AssimpMaterialReader(const aiScene& scene, const std::filesystem::path& model, RenamedPictures renamed,
                         Draft& draft)
        : scene_(scene),
          model_(model),
          textures_(model, draft.avatar, renamed == RenamedPictures::kSought ? &draft.stand_ins : nullptr) {
        textures_.seek_renamed(linked_textures(scene, is_colour), draft.links);
    }

    Appearance read(const aiMaterial& material) {
        Appearance look;
        look.double_sided = true;  // Neither format says, and the programs that write them show both sides.
        look.base_texture = read_texture(material, aiTextureType_DIFFUSE);
        look.base_texture = look.base_texture ? look.base_texture : read_texture(material, aiTextureType_BASE_COLOR);
        look.emissive_texture = read_texture(material, aiTextureType_EMISSIVE);
        look.normal_texture = read_texture(material, aiTextureType_NORMALS);
        // In these formats a texture replaces the colour, which exporters leave grey or black.
        look.base_colour = {look.base_texture ? glm::vec3(1) : read_colour(material, AI_MATKEY_COLOR_DIFFUSE, 0.8F), 1};
        look.emissive = look.emissive_texture ? glm::vec3(1) : read_colour(material, AI_MATKEY_COLOR_EMISSIVE, 0);

        float opacity = 1;
        material.Get(AI_MATKEY_OPACITY, opacity);
        if (opacity > 0 && opacity < 1) {  // Exporters that mistake it for transparency write 0 for solid.
            look.base_colour.a = opacity;
            look.alpha_mode = AlphaMode::kBlend;
        } else if (look.base_texture && material.GetTextureCount(aiTextureType_OPACITY) > 0) {
            look.alpha_mode = AlphaMode::kMask;
        }
        return look;
    }

private:
    std::optional<TextureUse> read_texture(const aiMaterial& material, aiTextureType type) {
        aiString link;
        unsigned uv_set = 0;
        aiTextureMapMode wrap[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
        if (material.GetTexture(type, 0, &link, nullptr, &uv_set, nullptr, nullptr, wrap) != aiReturn_SUCCESS) {
            return std::nullopt;
        }
        const std::optional<int> image = load(link.C_Str());
        if (!image) {
            return std::nullopt;
        }
        TextureUse use{.image = *image, .uv_set = uv_set == 1, .wrap_u = to_wrap(wrap[0]), .wrap_v = to_wrap(wrap[1])};
        if (aiUVTransform transform; material.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform) == aiReturn_SUCCESS) {
            const aiVector2D scale = transform.mScaling;
            const aiVector2D shift = transform.mTranslation;  // With v up.
            if (std::isfinite(scale.x + scale.y + shift.x + shift.y)) {
                use.uv_transform = {scale.x, 0, 0, scale.y, shift.x, 1 - scale.y - shift.y};
            }
        }
        return use;
    }

    std::optional<int> load(const std::string& link) {
        const aiTexture* packed = scene_.GetEmbeddedTexture(link.c_str());
        if (packed == nullptr || packed->mHeight != 0) {  // A height of 0 marks an image file's bytes.
            return textures_.linked(link);
        }
        return textures_.embedded(fmt::format(R"({}: texture "{}")", model_.string(), link), [&] {
            return std::string(reinterpret_cast<const char*>(packed->pcData), packed->mWidth);
        });
    }

    const aiScene& scene_;
    const std::filesystem::path& model_;
    TextureLoader textures_;
};

}  // namespace

void read_assimp_materials(const aiScene& scene, const std::filesystem::path& model, RenamedPictures renamed,
                           Draft& draft) {
    draft.links = linked_textures(scene, [](int /*type*/) { return true; });
    AssimpMaterialReader reader(scene, model, renamed, draft);
    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
        const std::string name = material->GetName().C_Str();
        draft.avatar.surfaces.push_back(
            {.name = name == AI_DEFAULT_MATERIAL_NAME ? "default" : name, .appearance = reader.read(*material)});
    }
}

}  // namespace floof
