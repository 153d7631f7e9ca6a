#include "output/frame_style.h"

#include <algorithm>

#include "core/edge_bleed.h"
#include "core/error.h"
#include "core/image_orientation.h"
#include "core/text.h"
#include "os/utf8.h"
#include "output/pixels.h"

namespace floof {
namespace {

struct NamedColour {
    std::string_view name;
    Rgb colour;
};

constexpr std::array kColours = {
    NamedColour{"green", {0, 255, 0}},     NamedColour{"blue", {0, 0, 255}}, NamedColour{"magenta", {255, 0, 255}},
    NamedColour{"white", {255, 255, 255}}, NamedColour{"black", {0, 0, 0}},  NamedColour{"grey", {128, 128, 128}},
    NamedColour{"slate", {52, 56, 70}},
};

Image filled(const Rgb& colour, glm::ivec2 size) {
    Image image = Image::blank(size.x, size.y);
    for (auto pixel = image.rgba.begin(); pixel != image.rgba.end(); pixel += 4) {
        *std::ranges::copy(colour, pixel).out = 255;
    }
    return image;
}

Image read_background(const std::string& background) {
    if (background.empty()) {
        return {};
    }
    if (const std::optional<Rgb> colour = parse_background_colour(background)) {
        return filled(*colour, {1, 1});
    }
    if (std::error_code ignored; !std::filesystem::exists(os::to_path(background), ignored)) {
        fail("background={}: is neither a colour nor a file; give #rrggbb, green, blue, black, white, or an image",
             background);
    }
    Image image = load_upright_image(os::to_path(background));
    lay_over(image, filled({0, 0, 0}, size_of(image)));
    return image;
}

}  // namespace

std::optional<Rgb> parse_background_colour(std::string_view text) {
    const std::string name = to_lower(text);
    if (const auto* named = std::ranges::find(kColours, name, &NamedColour::name); named != kColours.end()) {
        return named->colour;
    }
    text.remove_prefix(text.starts_with('#') ? 1 : 0);
    if (text.size() != 3 && text.size() != 6) {
        return std::nullopt;
    }
    const std::size_t digits = text.size() / 3;
    Rgb colour{};
    for (std::uint8_t& channel : colour) {
        const auto value = parse_integer<std::uint8_t>(text.substr(0, digits), 16);
        if (!value) {
            return std::nullopt;
        }
        channel = *value * (digits == 1 ? 17 : 1);
        text.remove_prefix(digits);
    }
    return colour;
}

FrameStyle::FrameStyle(const SinkSpec& spec)
    : premultiplied_(spec.alpha.value_or(spec.type->usual_alpha()) == Alpha::kPremultiplied),
      bleeds_(spec.type->bleeds),
      background_(read_background(spec.background_in_use())) {}

std::shared_ptr<const Image> FrameStyle::apply(const std::shared_ptr<const Image>& picture,
                                               std::optional<glm::ivec2> size) {
    const bool unchanged = !opaque() && !premultiplied_ && !bleeds_ && (!size || size == size_of(*picture));
    return unchanged ? picture : styled(*picture, size);
}

std::shared_ptr<const Image> FrameStyle::apply_as_bgra(const Image& picture, std::optional<glm::ivec2> size) {
    std::shared_ptr<Image> image = styled(picture, size);
    swap_red_and_blue(*image);
    return image;
}

std::shared_ptr<Image> FrameStyle::styled(const Image& picture, std::optional<glm::ivec2> size) {
    std::shared_ptr<Image> result = pool_.take();
    Image& image = *result;
    if (size && size != size_of(picture)) {
        image = fitted(picture, *size);
    } else {
        image = picture;
    }
    if (opaque()) {
        if (size_of(scaled_background_) != size_of(image)) {
            const std::vector<std::uint8_t>& first = background_.rgba;
            scaled_background_ = size_of(background_) == glm::ivec2(1)
                                     ? filled({first[0], first[1], first[2]}, size_of(image))
                                     : covering(background_, size_of(image));
        }
        lay_over(image, scaled_background_);
    } else if (premultiplied_) {
        premultiply(image);
    } else if (bleeds_) {
        bleed_edges(image);
    }
    return result;
}

}  // namespace floof
