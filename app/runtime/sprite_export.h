#pragma once

#include <string>

#include "fur/sprite/bake.h"
#include "runtime/scene.h"

namespace floof {

struct SpriteExport {
    std::string mode = "packed";
    int most_layers = 3;
    int margin = 0;  ///< Pixels added on each side of the picture.
};

/// The fur of a scene's drawing, texel for pixel over the picture's file, for use outside Floof.
/// Throws Error if the avatar is a model, has no fur, or is too large.
SpriteBake bake_for_export(const Scene& scene, const SpriteExport& options);

}  // namespace floof
