#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/files.h"

namespace floof {

/// A picture as its file holds it.
struct EncodedImage {
    int width = 0;
    int height = 0;
    std::string bytes;

    bool operator==(const EncodedImage&) const = default;
};

/// 8-bit RGBA, top row first. What the channels mean is up to the owner.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;
    /// Null unless this is a smaller working copy of a model's large picture. That picture is the one to draw and save.
    std::shared_ptr<const EncodedImage> full_size = nullptr;

    static Image blank(int width, int height) {
        return {width, height, std::vector<std::uint8_t>(static_cast<std::size_t>(width) * height * 4)};
    }

    bool empty() const { return rgba.empty(); }
    std::uint8_t* pixel(int x, int y) { return &rgba[(static_cast<std::size_t>(y) * width + x) * 4]; }
    const std::uint8_t* pixel(int x, int y) const { return &rgba[(static_cast<std::size_t>(y) * width + x) * 4]; }
    bool operator==(const Image& other) const {
        return width == other.width && height == other.height && rgba == other.rgba &&
               (full_size && other.full_size ? *full_size == *other.full_size : full_size == other.full_size);
    }
};

/// Reads PNG, JPEG, WebP, GIF, TGA, BMP or PSD as stored: no gamma, no premultiplying, and no EXIF orientation. A
/// missing alpha reads as 255, and an animation as its first frame. Errors start with `name`.
Image decode_image(std::string_view bytes, std::string_view name);
Image load_image(const std::filesystem::path& path);

std::string encode_png(const Image& image);
void save_png(const Image& image, const std::filesystem::path& path,
              Durability durability = Durability::kSurvivesCrash);

}  // namespace floof
