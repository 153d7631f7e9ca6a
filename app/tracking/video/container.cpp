#include "tracking/video/container.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <fstream>

namespace floof {
namespace {

std::uint64_t big_endian(std::istream& file, int bytes, std::uint64_t value = 0) {
    for (int byte = 0; byte < bytes; ++byte) {
        value = value << 8U | static_cast<std::uint8_t>(file.get());
    }
    return value;
}

/// An MP4 is boxes end to end, each led by its size and its type.
bool mp4_is_cut_short(std::istream& file, std::uint64_t file_size) {
    constexpr std::uint64_t kHeader = 8;
    for (std::uint64_t at = 0; at + 2 * kHeader <= file_size;) {
        file.seekg(static_cast<std::streamoff>(at));
        const std::uint64_t short_size = big_endian(file, 4);
        file.ignore(4);
        const std::uint64_t size = short_size == 1 ? big_endian(file, 8) : short_size;
        if (size < kHeader || size > file_size - at) {
            return size >= kHeader;
        }
        at += size;
    }
    return false;
}

/// The leading zeros of its first byte give its length. Returns 0 for "unknown", which a live recording states.
std::uint64_t matroska_size(std::istream& file) {
    const auto first = static_cast<std::uint8_t>(file.get());
    const int more = std::min(std::countl_zero(first), 7);
    const std::uint64_t size = big_endian(file, more, first & (0x7FU >> more));
    return size == (std::uint64_t{1} << (7 * (more + 1))) - 1 ? 0 : size;
}

/// A header, then one segment that holds all the rest.
bool matroska_is_cut_short(std::istream& file, std::uint64_t file_size) {
    constexpr std::uint64_t kSegment = 0x18538067;
    file.seekg(4);
    file.ignore(static_cast<std::streamsize>(matroska_size(file)));
    const std::uint64_t size = big_endian(file, 4) == kSegment ? matroska_size(file) : 0;
    return file && static_cast<std::uint64_t>(file.tellg()) + size > file_size;
}

}  // namespace

bool is_cut_short(const std::filesystem::path& clip) {
    constexpr std::uint32_t kMatroska = 0x1A45DFA3;
    constexpr std::uint32_t kRiff = 0x52494646;
    constexpr std::uint32_t kFileTypeBox = 0x66747970;
    std::error_code error;
    const std::uint64_t size = std::filesystem::file_size(clip, error);
    std::ifstream file(clip, std::ios::binary);
    const auto first = static_cast<std::uint32_t>(big_endian(file, 4));
    const auto second = static_cast<std::uint32_t>(big_endian(file, 4));
    if (error || !file) {
        return false;
    }
    if (first == kRiff) {
        return second != UINT32_MAX && __builtin_bswap32(second) > size;
    }
    return first == kMatroska ? matroska_is_cut_short(file, size)
                              : second == kFileTypeBox && mp4_is_cut_short(file, size);
}

bool ends_within_a_packet(const std::filesystem::path& clip) {
    constexpr std::uint64_t kPack = 0x1BA;
    constexpr std::uint64_t kLastCode = 0x1FF;
    constexpr std::uint64_t kTailBytes = 1U << 18U;  // Four of the largest packets.
    std::error_code error;
    const std::uint64_t size = std::filesystem::file_size(clip, error);
    std::ifstream file(clip, std::ios::binary);
    if (error || big_endian(file, 4) != kPack) {
        return false;
    }
    file.seekg(static_cast<std::streamoff>(size - std::min(size, kTailBytes)));
    // Packets state their lengths. What lies between them, such as a pack's header or padding, is stepped through.
    bool in_step = false;
    for (std::uint32_t code = UINT32_MAX; file.peek() != EOF;) {
        code = static_cast<std::uint32_t>(big_endian(file, 1, code));
        in_step = in_step || code == kPack;
        if (in_step && code > kPack && code <= kLastCode) {
            const auto length = static_cast<std::streamsize>(big_endian(file, 2));
            if (file.ignore(length).gcount() < length) {
                return true;
            }
            code = UINT32_MAX;
        }
    }
    return false;
}

}  // namespace floof
