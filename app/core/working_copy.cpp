#include "core/working_copy.h"

#include <algorithm>

#include "core/mip_level.h"

namespace floof {

Image decode_working_copy(std::string bytes, std::string_view name) {
    constexpr std::size_t kMostTexelsKeptWhole = std::size_t{2048} * 2048;
    constexpr std::size_t kFewestTexelsInCopy = std::size_t{1024} * 1024;
    Image image = decode_image(bytes, name);
    // A file that is not compressed would save nothing.
    if (image.rgba.size() / 4 <= kMostTexelsKeptWhole || bytes.size() > image.rgba.size() / 2) {
        return image;
    }
    auto encoded = std::make_shared<const EncodedImage>(EncodedImage{image.width, image.height, std::move(bytes)});
    while (static_cast<std::size_t>(image.width / 2) * (image.height / 2) >= kFewestTexelsInCopy) {
        image = next_mip_level(image);
    }
    image.full_size = std::move(encoded);
    return image;
}

std::shared_ptr<const Image> at_full_size(const Image& image) {
    return image.full_size ? std::make_shared<const Image>(decode_image(image.full_size->bytes, "a model's picture"))
                           : std::shared_ptr<const Image>(std::shared_ptr<void>(), &image);
}

glm::ivec2 full_size_of(const Image& image) {
    return image.full_size ? glm::ivec2(image.full_size->width, image.full_size->height)
                           : glm::ivec2(image.width, image.height);
}

std::size_t held_bytes(const Image& image) {
    return image.rgba.size() + (image.full_size ? image.full_size->bytes.size() : 0);
}

}  // namespace floof
