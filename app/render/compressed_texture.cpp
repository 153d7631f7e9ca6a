#include "render/compressed_texture.h"

#include <stb_dxt.h>

#include <algorithm>
#include <array>

#include "core/mip_level.h"
#include "fur/parallel.h"
#include "gl/state.h"

namespace floof {
namespace {

constexpr GLenum kCompressedSrgbBc1 = 0x8C4C;  // GL_COMPRESSED_SRGB_S3TC_DXT1_EXT.
constexpr int kBlockSide = 4;
constexpr int kBlockBytes = 8;

/// The blocks of `rows` rows from `first_row` on. Blocks that pass an edge repeat the last texel.
std::vector<std::uint8_t> encode_rows(const Image& picture, int first_row, int rows) {
    std::vector<std::uint8_t> blocks;
    for (int top = first_row; top < first_row + rows; top += kBlockSide) {
        for (int left = 0; left < picture.width; left += kBlockSide) {
            std::array<std::array<std::uint8_t, 4>, std::size_t{kBlockSide} * kBlockSide> texels{};
            for (int at = 0; at < std::ssize(texels); ++at) {
                const std::uint8_t* texel = picture.pixel(std::min(left + at % kBlockSide, picture.width - 1),
                                                          std::min(top + at / kBlockSide, picture.height - 1));
                texels[at] = {texel[0], texel[1], texel[2], 255};
            }
            blocks.resize(blocks.size() + kBlockBytes);
            stb_compress_dxt_block(&blocks[blocks.size() - kBlockBytes], texels.front().data(), /*alpha=*/0,
                                   STB_DXT_NORMAL);
        }
    }
    return blocks;
}

void write_blocks(const gl::Texture& texture, int level, const Image& picture) {
    constexpr int kBandRows = 64 * kBlockSide;
    const auto rows_in = [&](int band) { return std::min(kBandRows, picture.height - band * kBandRows); };
    make_in_parallel((picture.height + kBandRows - 1) / kBandRows,
                     [&](int band) { return encode_rows(picture, band * kBandRows, rows_in(band)); },
                     [&](int band, const std::vector<std::uint8_t>& blocks) {
                         glCompressedTextureSubImage2D(texture.id(), level, 0, band * kBandRows, picture.width,
                                                       rows_in(band), kCompressedSrgbBc1,
                                                       static_cast<GLsizei>(blocks.size()), blocks.data());
                     });
}

}  // namespace

bool can_compress(glm::ivec2 size) {
    return size.x % kBlockSide == 0 && size.y % kBlockSide == 0 &&
           gl::has_extension("GL_EXT_texture_compression_s3tc") && gl::has_extension("GL_EXT_texture_sRGB");
}

gl::Texture compressed_texture(const Image& picture) {
    const glm::ivec2 size(picture.width, picture.height);
    const int levels = gl::Texture::full_levels(size);
    gl::Texture texture("surface", kCompressedSrgbBc1, size, levels);
    write_blocks(texture, 0, picture);
    Image smaller;
    for (int level = 1; level < levels; ++level) {
        smaller = next_mip_level(level == 1 ? picture : smaller);
        write_blocks(texture, level, smaller);
    }
    return texture;
}

}  // namespace floof
