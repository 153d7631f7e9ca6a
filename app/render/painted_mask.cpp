#include "render/painted_mask.h"

#include <algorithm>
#include <cstring>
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

/// From a sample of the texels. It errs on the high side, as about half of a layout is empty.
float rough_bare_share(const Image& mask) {
    constexpr std::uint8_t kFaint = 26;
    constexpr std::size_t kStride = 61;
    std::size_t bare = 0;
    for (std::size_t at = 0; at < mask.rgba.size(); at += 4 * kStride) {
        bare += std::min(mask.rgba[at + 1], mask.rgba[at + 3]) < kFaint ? 1 : 0;
    }
    return 2.5F * static_cast<float>(4 * kStride * bare) / static_cast<float>(mask.rgba.size());
}

}  // namespace

std::shared_ptr<const MaskTexture> PaintedMask::update(const SurfaceSource& source, const SurfaceGroom& groom,
                                                       std::shared_ptr<const MaskTexture> preset, int uv_set) {
    const bool multiplied = preset && !groom.replaces_preset_mask;
    const bool same_canvas = texture_ && layout_ == groom.layout && preset_ == preset && uv_set_ == uv_set &&
                             multiplied != base_.empty() && painted_->width == groom.mask->width &&
                             painted_->height == groom.mask->height;
    const std::shared_ptr<const Image> before = std::exchange(painted_, groom.mask);
    if (same_canvas) {
        if (before != painted_) {
            const auto [first, end] = changed_rows(*before, *painted_);
            send_rows(first, end);
        }
        return texture_;
    }
    layout_ = groom.layout;
    preset_ = std::move(preset);
    uv_set_ = uv_set;
    base_ = multiplied ? mask_in_layout(*preset_->image, uv_set, source.bound, source.indices, groom) : Image{};
    product_ = base_;
    const glm::ivec2 size =
        multiplied ? glm::ivec2(base_.width, base_.height) : glm::ivec2(painted_->width, painted_->height);
    texture_ = std::make_shared<MaskTexture>(
        MaskTexture{.texture = gl::Texture("painted mask", GL_RGBA8, size, gl::Texture::full_levels(size)),
                    .fine = preset_ && preset_->fine});
    if (layout_->generated && !texture_->fine) {
        texture_->reach = 0.5F * kGutter / static_cast<float>(painted_->width);
    }
    texture_->texture.set_wrap(GL_REPEAT, GL_REPEAT);
    texture_->texture.set_filter(texture_->fine ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR);
    send_rows(0, painted_->height);
    return texture_;
}

void PaintedMask::send_rows(int first_row, int end_row) {
    if (first_row == end_row) {
        return;
    }
    if (!base_.empty()) {
        // Enlarging smooths a change into the next row.
        first_row = std::max((first_row - 1) * base_.height / painted_->height, 0);
        end_row = std::min((end_row + 1) * base_.height / painted_->height + 1, base_.height);
        multiply_masks(base_, *painted_, first_row, end_row, product_);
    }
    const Image& image = base_.empty() ? *painted_ : product_;
    glTextureSubImage2D(texture_->texture.id(), 0, 0, first_row, image.width, end_row - first_row, GL_RGBA,
                        GL_UNSIGNED_BYTE, image.pixel(0, first_row));
    glGenerateTextureMipmap(texture_->texture.id());
    texture_->bare_share = rough_bare_share(image);
}

}  // namespace floof
