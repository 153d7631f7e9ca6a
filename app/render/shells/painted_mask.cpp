#include "render/shells/painted_mask.h"

#include <algorithm>
#include <cstring>
#include <tuple>
#include <utility>

#include "fur/groom_mask.h"
#include "fur/groom_texels.h"

namespace floof {
namespace {

/// From the first row that differs up to just past the last.
std::pair<int, int> changed_rows(const Image& before, const Image& after) {
    const auto same = [&](int row) {
        return std::memcmp(before.pixel(0, row), after.pixel(0, row), std::size_t{4} * after.width) == 0;
    };
    int first = 0;
    int end = after.height;
    while (first < end && same(first)) {
        ++first;
    }
    while (first < end && same(end - 1)) {
        --end;
    }
    return {first, end};
}

/// `preset` is null if the paint stands alone.
PaintedMask::Baked bake_painted_mask(const SurfaceSource& source, const SurfaceGroom& groom, const Image* preset,
                                     int uv_set, bool fine) {
    PaintedMask::Baked baked{.painted = groom.mask, .traits = {.image = groom.mask, .fine = fine}};
    if (preset != nullptr) {
        baked.base = mask_in_layout(*preset, uv_set, source.bound, source.indices, groom);
        baked.traits.image = baked.product = std::make_shared<Image>(baked.base);
        multiply_masks(baked.base, *groom.mask, 0, baked.base.height, *baked.product);
    }
    baked.traits.floor = MaskFloor(*baked.traits.image);
    if (groom.layout->generated && !fine) {
        baked.traits.reach = 0.5F * kGutter / static_cast<float>(groom.mask->width);
    }
    return baked;
}

}  // namespace

std::shared_ptr<PaintedMask> PaintedMask::request(BakeCache& cache, const std::shared_ptr<const SurfaceSource>& source,
                                                  const std::shared_ptr<const SurfaceGroom>& groom,
                                                  const std::shared_ptr<const MaskTexture>& preset, int uv_set) {
    const std::shared_ptr<const Image> base = preset && !groom->replaces_preset_mask ? preset->image : nullptr;
    const bool fine = preset && preset->fine;
    return cache.request<PaintedMask>(
        std::tuple(source, groom->layout, groom->mask->width, groom->mask->height, base, uv_set, fine),
        [=](const std::stop_token&) { return bake_painted_mask(*source, *groom, base.get(), uv_set, fine); });
}

void PaintedMask::paint(const std::shared_ptr<const Image>& painted) {
    if (painted == baked_.painted) {
        return;
    }
    auto [first_row, end_row] = changed_rows(*std::exchange(baked_.painted, painted), *painted);
    if (first_row == end_row) {
        return;
    }
    if (const Image& base = baked_.base; !base.empty()) {
        // Enlarging smooths a change into the next row.
        first_row = std::max((first_row - 1) * base.height / painted->height, 0);
        end_row = std::min((end_row + 1) * base.height / painted->height + 1, base.height);
        multiply_masks(base, *painted, first_row, end_row, *baked_.product);
    }
    mask_.image = baked_.product ? baked_.product : painted;
    const Image& image = *mask_.image;
    glTextureSubImage2D(mask_.texture.id(), 0, 0, first_row, image.width, end_row - first_row, GL_RGBA,
                        GL_UNSIGNED_BYTE, image.pixel(0, first_row));
    glGenerateTextureMipmap(mask_.texture.id());
    mask_.floor.update(image, first_row, end_row);
}

}  // namespace floof
