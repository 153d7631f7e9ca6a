#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <string_view>

#include "core/image.h"
#include "output/image_pool.h"
#include "output/sink_spec.h"

namespace floof {

using Rgb = std::array<std::uint8_t, 3>;

/// Reads `#rrggbb`, `#rgb`, either without its `#`, or one of green, blue, magenta, black, white, grey and slate.
std::optional<Rgb> parse_background_colour(std::string_view text);

/// Turns the broadcast's picture into what one sink sends: over its background, or with its kind of alpha.
class FrameStyle {
public:
    /// Throws Error if the background is neither a colour nor an image that can be read.
    explicit FrameStyle(const SinkSpec& spec);

    /// `size` is for a consumer that cannot follow a change of size: the picture is then scaled to fit.
    std::shared_ptr<const Image> apply(const std::shared_ptr<const Image>& picture,
                                       std::optional<glm::ivec2> size = std::nullopt);

    /// As apply(), in BGRA.
    std::shared_ptr<const Image> apply_as_bgra(const Image& picture, std::optional<glm::ivec2> size = std::nullopt);

    bool opaque() const { return !background_.empty(); }

private:
    std::shared_ptr<Image> styled(const Image& picture, std::optional<glm::ivec2> size);

    bool premultiplied_;
    bool bleeds_;
    Image background_;
    Image scaled_background_;
    ImagePool pool_;
};

}  // namespace floof
