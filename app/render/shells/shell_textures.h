#pragma once

#include <memory>

#include "fur/hair_volume.h"
#include "render/bake_cache.h"
#include "render/memory_use.h"
#include "render/shells/mask_cover.h"

namespace floof {

/// A generated hair pattern. Surfaces of one style share it.
struct PatternTextures {
    static std::shared_ptr<const PatternTextures> request(BakeCache& cache, const HairStyle& style);

    struct Baked {
        std::vector<VolumeSlice> slices;
        Image side_view;
    };
    explicit PatternTextures(const Baked& baked);

    std::size_t bytes() const { return total_bytes(volume, side_view); }

    gl::Texture volume;
    gl::Texture side_view;
};

/// What a mask's content means for drawing it.
struct MaskTraits {
    std::shared_ptr<const Image> image;
    bool fine = false;  ///< It changes from texel to texel, as one of single hairs does, so each layer must read it.
    MaskFloor floor;
    /// How far from a point, in UV, it may be read. Past the gutter of a small patch lies unrelated skin.
    float reach = 1e9F;
};

struct MaskTexture : MaskTraits {
    static std::shared_ptr<const MaskTexture> request(BakeCache& cache, const std::shared_ptr<const Image>& image);

    explicit MaskTexture(const MaskTraits& traits);

    std::size_t bytes() const { return total_bytes(image, texture); }

    gl::Texture texture;
};

}  // namespace floof
