#pragma once

#include <map>
#include <memory>
#include <tuple>

#include "avatar/avatar.h"
#include "fur/hairs.h"
#include "gl/objects.h"

namespace floof {

struct PatternTextures {
    gl::Texture volume;
    gl::Texture side_view;
};

struct MaskTexture {
    std::shared_ptr<const Image> image;
    gl::Texture texture;
    bool fine = false;  ///< It changes from texel to texel, as one of single hairs does, so each layer must read it.
    float bare_share = 0;
    /// How far from a point, in UV, it may be read. Past the gutter of a small patch lies unrelated skin.
    float reach = 1e9F;
};

/// Lets surfaces share textures. Each lasts as long as some surface holds it.
class TextureCache {
public:
    std::shared_ptr<const gl::Texture> colour(const Avatar& avatar, const TextureUse& use);
    std::shared_ptr<const MaskTexture> mask(const std::shared_ptr<const Image>& image);
    std::shared_ptr<const PatternTextures> pattern(const HairStyle& style);

private:
    std::map<std::tuple<int, Wrap, Wrap, bool>, std::weak_ptr<const gl::Texture>> colours_;
    std::map<const Image*, std::weak_ptr<const MaskTexture>> masks_;
    std::map<HairStyle, std::weak_ptr<const PatternTextures>> patterns_;
};

}  // namespace floof
