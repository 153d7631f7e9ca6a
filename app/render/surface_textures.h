#pragma once

#include <array>
#include <atomic>
#include <compare>
#include <map>
#include <memory>
#include <span>

#include "avatar/texture_slots.h"
#include "gl/objects.h"

namespace floof {

struct SurfaceTextures {
    const gl::Texture* in(TextureSlot slot) const { return by_slot[static_cast<std::size_t>(slot)].get(); }

    /// By TextureSlot. Each may be null.
    std::array<std::shared_ptr<const gl::Texture>, kTextureSlots.size()> by_slot;
    float least_alpha = 1;       ///< Of the base texture; 1 where the material ignores it.
    bool emits_nothing = false;  ///< The emissive texture is black, as exporters write it for "none".
};

/// One way of sampling a picture, which needs a texture of its own.
struct PictureSampling {
    Wrap wrap_u = Wrap::kRepeat;
    Wrap wrap_v = Wrap::kRepeat;
    bool nearest = false;
    GLenum format = GL_RGBA8;
    bool has_holes = false;       ///< Its mip levels come from alpha_mips(),
    std::optional<float> cutoff;  ///< which is given this.

    auto operator<=>(const PictureSampling&) const = default;
};

/// What has been made from one picture. The next version of the avatar starts from a copy, if it has the same picture.
struct UploadedPicture {
    /// Writes a part of each texture, and of as many mip levels as `corner` and the part's size fall on whole texels
    /// of.
    void patch(glm::ivec2 corner, const Image& pixels) const;

    glm::ivec2 size{0};
    std::map<PictureSampling, std::weak_ptr<const gl::Texture>> textures;
    std::optional<float> least_alpha;
    std::optional<bool> is_black;
    /// The textures no longer show the picture. The copies share it, as they share the textures.
    std::shared_ptr<std::atomic<bool>> patched = std::make_shared<std::atomic<bool>>(false);
};

/// Uploads the pictures of an avatar's surfaces, once for each way that they are sampled. Where the large ones would
/// fill much memory together, it compresses those of them that are solid colour.
class TextureUploader {
public:
    /// `uploads` has one for each image. What they lack is added to them.
    TextureUploader(std::span<const Image> images, std::span<UploadedPicture> uploads);

    SurfaceTextures upload(const Appearance& appearance);

private:
    std::shared_ptr<const gl::Texture> shared_texture(int index, const PictureSampling& sampling);

    std::span<const Image> images_;
    std::span<UploadedPicture> uploads_;
    bool compresses_ = false;
};

}  // namespace floof
