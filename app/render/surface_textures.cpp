#include "render/surface_textures.h"

#include <algorithm>
#include <bit>
#include <glm/glm.hpp>

#include "core/picture_tools.h"
#include "core/working_copy.h"
#include "render/alpha_mips.h"
#include "render/compressed_texture.h"
#include "render/llvmpipe.h"

namespace floof {
namespace {

GLenum to_gl(Wrap wrap) {
    return wrap == Wrap::kClamp ? GL_CLAMP_TO_EDGE : wrap == Wrap::kMirror ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

bool is_all_black(const Image& image) {
    for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
        if ((image.rgba[at] | image.rgba[at + 1] | image.rgba[at + 2]) != 0) {
            return false;
        }
    }
    return !image.full_size || is_all_black(*at_full_size(image));
}

gl::Texture texture_with_holes(const Image& image, std::optional<float> cutoff) {
    const glm::ivec2 size(image.width, image.height);
    gl::Texture texture("surface", GL_SRGB8_ALPHA8, size, gl::Texture::full_levels(size));
    int level = 0;
    texture.write(level, image);
    for (const Image& smaller : alpha_mips(image, cutoff)) {
        texture.write(++level, smaller);
    }
    return texture;
}

/// A part that is one texel thick may lie past the level's edge, and is then left out.
void write_part(const gl::Texture& texture, int level, glm::ivec2 corner, const Image& part) {
    const glm::ivec2 room = glm::max(texture.size() >> level, 1) - corner;
    if (part.width <= room.x && part.height <= room.y) {
        glTextureSubImage2D(texture.id(), level, corner.x, corner.y, part.width, part.height, GL_RGBA, GL_UNSIGNED_BYTE,
                            part.rgba.data());
    }
}

}  // namespace

void UploadedPicture::patch(glm::ivec2 corner, const Image& pixels) const {
    *patched = true;
    const glm::ivec2 end = corner + glm::ivec2(pixels.width, pixels.height);
    // A side at the picture's edge cuts no texel of any level in two.
    const auto sides =
        static_cast<unsigned>(corner.x | corner.y | (end.x < size.x ? end.x : 0) | (end.y < size.y ? end.y : 0));
    for (const auto& [sampling, weak_texture] : textures) {
        const std::shared_ptr<const gl::Texture> texture = weak_texture.lock();
        if (!texture) {
            continue;
        }
        write_part(*texture, 0, corner, pixels);
        const std::vector<Image> smaller =
            alpha_mips(sampling.has_holes ? pixels : made_opaque(pixels), sampling.cutoff);
        for (int level = 1; level <= std::min<int>(std::ssize(smaller), std::countr_zero(sides)); ++level) {
            write_part(*texture, level, corner >> level, smaller[level - 1]);
        }
    }
}

TextureUploader::TextureUploader(std::span<const Image> images, std::span<UploadedPicture> uploads)
    : images_(images), uploads_(uploads) {
    constexpr std::size_t kMostUncompressedTexels = std::size_t{4096} * 4096;
    std::size_t texels = 0;
    for (const Image& image : images) {
        texels += image.full_size ? static_cast<std::size_t>(image.full_size->width) * image.full_size->height : 0;
    }
    compresses_ = texels > kMostUncompressedTexels;
}

std::shared_ptr<const gl::Texture> TextureUploader::shared_texture(int index, const PictureSampling& sampling) {
    std::weak_ptr<const gl::Texture>& known = uploads_[index].textures[sampling];
    if (std::shared_ptr<const gl::Texture> texture = known.lock()) {
        return texture;
    }
    const bool is_compressed = compresses_ && images_[index].full_size && sampling.format == GL_SRGB8_ALPHA8 &&
                               !sampling.nearest && can_compress(full_size_of(images_[index]));
    const std::shared_ptr<const Image> image = at_full_size(images_[index]);
    auto texture =
        std::make_shared<const gl::Texture>(sampling.has_holes ? texture_with_holes(*image, sampling.cutoff)
                                            : is_compressed    ? compressed_texture(*image)
                                                               : gl::Texture("surface", sampling.format, *image));
    known = texture;
    texture->set_wrap(to_gl(sampling.wrap_u), to_gl(sampling.wrap_v));
    texture->set_filter(GL_LINEAR_MIPMAP_LINEAR, sampling.nearest ? GL_NEAREST : GL_LINEAR);
    // llvmpipe's filter takes two to six times as long for every read, even one that needs none. There the shaders' own
    // is enough. A driver may also smooth what the model wants magnified as blocks.
    if (!is_llvmpipe() && !sampling.nearest) {
        texture->set_most_anisotropy();
    }
    return texture;
}

SurfaceTextures TextureUploader::upload(const Appearance& appearance) {
    SurfaceTextures textures;
    const std::optional<TextureUse>& base = appearance.base_texture;
    if (base && appearance.alpha_mode != AlphaMode::kOpaque) {
        std::optional<float>& known = uploads_[base->image].least_alpha;
        known = textures.least_alpha = known ? *known : least_alpha(*at_full_size(images_[base->image]));
    }
    if (const std::optional<TextureUse>& emissive = appearance.emissive_texture) {
        std::optional<bool>& known = uploads_[emissive->image].is_black;
        known = textures.emits_nothing = known ? *known : is_all_black(images_[emissive->image]);
    }
    std::optional<float> cutoff;
    if (appearance.alpha_mode == AlphaMode::kMask) {
        // The shaders judge the factor too, and an expression may raise it to show the surface.
        const float factor = appearance.base_colour.a;
        cutoff = appearance.alpha_cutoff / (factor > appearance.alpha_cutoff ? factor : 1);
    }
    for (std::size_t slot = 0; slot < kTextureSlots.size(); ++slot) {
        if (const std::optional<TextureUse> use = texture_in(appearance, kTextureSlots[slot])) {
            const bool is_colour = holds_colour(kTextureSlots[slot]);
            const bool has_holes = is_colour && textures.least_alpha < 1 && use->image == base->image;
            const GLenum format = is_colour ? GL_SRGB8_ALPHA8 : GL_RGBA8;
            textures.by_slot[slot] = shared_texture(use->image, {use->wrap_u, use->wrap_v, use->nearest, format,
                                                                 has_holes, has_holes ? cutoff : std::nullopt});
        }
    }
    return textures;
}

}  // namespace floof
