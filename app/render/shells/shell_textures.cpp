#include "render/shells/shell_textures.h"

#include <algorithm>
#include <cstdlib>

#include "fur/parallel.h"

namespace floof {
namespace {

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

PatternTextures::Baked bake_pattern(const HairStyle& style, const std::stop_token& stop) {
    const HairTile tile(style);
    PatternTextures::Baked baked{.side_view = bake_side_view(tile)};
    make_in_parallel(
        kVolumeSlices, [&](int slice) { return stop.stop_requested() ? VolumeSlice() : bake_slice(tile, slice); },
        [&](int /*slice*/, VolumeSlice levels) { baked.slices.push_back(std::move(levels)); });
    return baked;
}

}  // namespace

std::shared_ptr<const PatternTextures> PatternTextures::request(BakeCache& cache, const HairStyle& style) {
    return cache.request<const PatternTextures>(
        style, [style](const std::stop_token& stop) { return bake_pattern(style, stop); });
}

PatternTextures::PatternTextures(const Baked& baked)
    : volume("hair volume", GL_RGBA8, glm::ivec2(kVolumeSide), gl::Texture::full_levels(glm::ivec2(kVolumeSide)),
             kVolumeSlices),
      side_view("hairs from the side", GL_RGBA8, baked.side_view) {
    for (int slice = 0; slice < kVolumeSlices; ++slice) {
        int level = 0;
        for (const Image& image : baked.slices[slice]) {
            glTextureSubImage3D(volume.id(), level++, 0, 0, slice, image.width, image.height, 1, GL_RGBA,
                                GL_UNSIGNED_BYTE, image.rgba.data());
        }
    }
    volume.set_filter(GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR);
    volume.set_wrap(GL_REPEAT, GL_REPEAT);
    side_view.set_filter(GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR);
    side_view.set_wrap(GL_REPEAT, GL_CLAMP_TO_EDGE);
}

std::shared_ptr<const MaskTexture> MaskTexture::request(BakeCache& cache, const std::shared_ptr<const Image>& image) {
    return cache.request<const MaskTexture>(
        image, [image](const std::stop_token&) { return MaskTraits{image, is_fine(*image), MaskFloor(*image)}; });
}

MaskTexture::MaskTexture(const MaskTraits& traits) : MaskTraits(traits), texture("fur mask", GL_RGBA8, *image) {
    texture.set_wrap(GL_REPEAT, GL_REPEAT);
    // A smooth mask looks the same in neighbouring levels, so reading one is enough.
    texture.set_filter(fine ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR);
}

}  // namespace floof
