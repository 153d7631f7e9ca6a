#include "import/unity/unity_textures.h"

#include <algorithm>
#include <glm/glm.hpp>

#include "core/error.h"
#include "core/picture_tools.h"
#include "core/working_copy.h"

namespace floof {
namespace {

/// The nearest texel to the centre of a pixel in a picture of `size`.
glm::vec4 texel_at(const Image& image, glm::ivec2 pixel, glm::ivec2 size) {
    const std::uint8_t* texel =
        image.pixel((2 * pixel.x + 1) * image.width / (2 * size.x), (2 * pixel.y + 1) * image.height / (2 * size.y));
    return glm::vec4(texel[0], texel[1], texel[2], texel[3]) / 255.0F;
}

}  // namespace

MaybeTexture UnityTextures::load(const UnityMaterial& material, const std::string& property,
                                 const std::string& tiled_as) {
    const auto guid = material.textures.find(property);
    if (guid == material.textures.end() || guid->second.starts_with("0000000000000000")) {  // One of Unity's own.
        return std::nullopt;
    }
    if (!assets_.has(guid->second)) {
        const std::string warning =
            fmt::format(R"(The texture {} of the Unity material "{}" is missing; it may be in a package of its own)",
                        property, material.name);
        if (std::ranges::count(avatar_.warnings, warning) == 0) {
            avatar_.warnings.push_back(warning);
        }
        return std::nullopt;
    }
    const UnityTextureSettings settings = assets_.texture_settings(guid->second);
    const std::filesystem::path& file = assets_.project().assets.at(guid->second);
    const auto read_bytes = [&] { return *assets_.read(guid->second).bytes; };
    const std::optional<int> image =
        settings.is_height_map ? std::nullopt : loader_.embedded(file.string(), read_bytes, file);
    if (!image) {
        return std::nullopt;
    }
    if (Image& picture = avatar_.images[*image]; !settings.has_alpha && least_alpha(picture) < 1) {
        picture = made_opaque(*at_full_size(picture));
    }
    const glm::vec4 tiling = material.tiling(tiled_as);
    return TextureUse{.image = *image,
                      .uv_transform = {tiling.x, 0, 0, tiling.y, tiling.z, 1 - tiling.y - tiling.w},
                      .wrap_u = settings.wrap_u,
                      .wrap_v = settings.wrap_v,
                      .nearest = settings.nearest};
}

bool UnityTextures::is_srgb(const UnityMaterial& material, const std::string& property) {
    const auto guid = material.textures.find(property);
    return guid != material.textures.end() && assets_.has(guid->second) &&
           assets_.texture_settings(guid->second).is_srgb;
}

glm::vec4 UnityTextures::mean(const MaybeTexture& texture) const {
    constexpr int kSide = 32;
    if (!texture) {
        return glm::vec4(1);
    }
    glm::vec4 sum(0);
    float count = 0;
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) {
            if (glm::length(2.0F * glm::vec2(x, y) + 1.0F - float{kSide}) < kSide) {
                sum += texel_at(avatar_.images[texture->image], {x, y}, glm::ivec2(kSide));
                ++count;
            }
        }
    }
    return sum / count;
}

TextureUse UnityTextures::combine(const MaybeTexture& first, const MaybeTexture& second, const Blend& blend) {
    constexpr std::size_t kMostBytes = std::size_t{1} << 30U;
    const Image white{1, 1, {255, 255, 255, 255}};
    const std::shared_ptr<const Image> whole_first = at_full_size(first ? avatar_.images[first->image] : white);
    const std::shared_ptr<const Image> whole_second = at_full_size(second ? avatar_.images[second->image] : white);
    const Image& a = *whole_first;
    const Image& b = *whole_second;
    const glm::ivec2 size(std::max(a.width, b.width), std::max(a.height, b.height));
    combined_bytes_ += std::size_t{4} * size.x * size.y;
    if (combined_bytes_ > kMostBytes) {
        fail("its masked textures would fill more than {} GB; scale them down", kMostBytes >> 30U);
    }
    Image combined = Image::blank(size.x, size.y);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const glm::vec4 value = blend(texel_at(a, {x, y}, size), texel_at(b, {x, y}, size));
            for (int channel = 0; channel < 4; ++channel) {
                combined.pixel(x, y)[channel] =
                    value[channel] > 0 ? static_cast<std::uint8_t>(std::min(value[channel] * 255 + 0.5F, 255.0F)) : 0;
            }
        }
    }
    TextureUse use = first.value_or(second.value_or(TextureUse()));
    use.image = static_cast<int>(avatar_.images.size());
    avatar_.images.push_back(std::move(combined));
    return use;
}

}  // namespace floof
