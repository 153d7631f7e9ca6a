#include "render/texture_cache.h"

#include <algorithm>
#include <cstdlib>
#include <future>

#include "fur/hair_volume.h"

namespace floof {
namespace {

template <typename Key, typename Item, typename Make>
std::shared_ptr<const Item> find_or_make(std::map<Key, std::weak_ptr<const Item>>& items, const Key& key,
                                         const Make& make) {
    std::erase_if(items, [](const auto& entry) { return entry.second.expired(); });
    std::shared_ptr<const Item> item = items[key].lock();
    if (!item) {
        item = std::make_shared<const Item>(make());
        items[key] = item;
    }
    return item;
}

GLenum to_gl(Wrap wrap) {
    return wrap == Wrap::kClamp ? GL_CLAMP_TO_EDGE : wrap == Wrap::kMirror ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

/// Whether it varies from texel to texel over much of the fur, and not only along a few borders.
bool is_fine(const Image& mask) {
    constexpr int kStep = 8;
    std::size_t furred = 0;
    std::size_t changing = 0;
    for (int y = 0; y + 1 < mask.height; ++y) {
        for (int x = 0; x + 1 < mask.width; ++x) {
            const std::uint8_t* here = mask.pixel(x, y);
            const std::uint8_t* next = mask.pixel(x + 1, y + 1);
            furred += here[3] > 0 ? 1 : 0;
            changing += std::equal(here, here + 4, next, [](int a, int b) { return std::abs(a - b) <= kStep; }) ? 0 : 1;
        }
    }
    return changing * 5 > furred;
}

float bare_share(const Image& mask) {
    constexpr std::uint8_t kFaint = 26;
    std::size_t bare = 0;
    for (std::size_t at = 0; at < mask.rgba.size(); at += 4) {
        bare += std::min(mask.rgba[at + 1], mask.rgba[at + 3]) < kFaint ? 1 : 0;
    }
    return static_cast<float>(4 * bare) / static_cast<float>(mask.rgba.size());
}

PatternTextures bake_pattern(const HairStyle& style) {
    const HairTile tile(style);
    const glm::ivec2 size(kVolumeSide);
    PatternTextures textures{gl::Texture("hair volume", GL_RGBA8, size, gl::Texture::full_levels(size), kVolumeSlices),
                             gl::Texture("hairs from the side", GL_RGBA8, bake_side_view(tile))};
    std::vector<std::future<VolumeSlice>> slices;
    for (int slice = 0; slice < kVolumeSlices; ++slice) {
        constexpr int kBakedAtOnce = 4;
        while (std::ssize(slices) < std::min(slice + kBakedAtOnce, kVolumeSlices)) {
            slices.push_back(std::async(std::launch::async, bake_slice, std::cref(tile), std::ssize(slices)));
        }
        int level = 0;
        for (const Image& image : slices[slice].get()) {
            glTextureSubImage3D(textures.volume.id(), level++, 0, 0, slice, image.width, image.height, 1, GL_RGBA,
                                GL_UNSIGNED_BYTE, image.rgba.data());
        }
    }
    textures.volume.set_filter(GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR);
    textures.volume.set_wrap(GL_REPEAT, GL_REPEAT);
    textures.side_view.set_filter(GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR);
    textures.side_view.set_wrap(GL_REPEAT, GL_CLAMP_TO_EDGE);
    return textures;
}

}  // namespace

std::shared_ptr<const gl::Texture> TextureCache::colour(const Avatar& avatar, const TextureUse& use) {
    return find_or_make(colours_, std::tuple(use.image, use.wrap_u, use.wrap_v, use.nearest), [&] {
        gl::Texture texture("colour", GL_SRGB8_ALPHA8, avatar.images.at(use.image));
        texture.set_wrap(to_gl(use.wrap_u), to_gl(use.wrap_v));
        texture.set_filter(GL_LINEAR_MIPMAP_LINEAR, use.nearest ? GL_NEAREST : GL_LINEAR);
        return texture;
    });
}

std::shared_ptr<const MaskTexture> TextureCache::mask(const std::shared_ptr<const Image>& image) {
    return find_or_make(masks_, image.get(), [&] {
        MaskTexture mask{image, gl::Texture("fur mask", GL_RGBA8, *image), is_fine(*image), bare_share(*image)};
        mask.texture.set_wrap(GL_REPEAT, GL_REPEAT);
        // A smooth mask looks the same in neighbouring levels, so reading one is enough.
        mask.texture.set_filter(mask.fine ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR);
        return mask;
    });
}

std::shared_ptr<const PatternTextures> TextureCache::pattern(const HairStyle& style) {
    return find_or_make(patterns_, style, [&] { return bake_pattern(style); });
}

}  // namespace floof
