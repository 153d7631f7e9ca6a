#include "output/matroska.h"

#include <bit>
#include <cmath>

#include "sound/microphone.h"

namespace floof {
namespace {

enum Element : std::uint32_t {
    kEbml = 0x1A45DFA3,
    kDocType = 0x4282,
    kDocTypeVersion = 0x4287,
    kDocTypeReadVersion = 0x4285,
    kSegment = 0x18538067,
    kInfo = 0x1549A966,
    kTimestampScale = 0x2AD7B1,
    kMuxingApp = 0x4D80,
    kWritingApp = 0x5741,
    kTracks = 0x1654AE6B,
    kTrackEntry = 0xAE,
    kTrackNumber = 0xD7,
    kTrackUid = 0x73C5,
    kTrackType = 0x83,
    kFlagLacing = 0x9C,
    kCodecId = 0x86,
    kDefaultDuration = 0x23E383,
    kVideo = 0xE0,
    kPixelWidth = 0xB0,
    kPixelHeight = 0xBA,
    kUncompressedFourCc = 0x2EB524,
    kAudio = 0xE1,
    kSamplingFrequency = 0xB5,
    kChannels = 0x9F,
    kBitDepth = 0x6264,
    kCluster = 0x1F43B675,
    kTimestamp = 0xE7,
    kSimpleBlock = 0xA3,
};

// Matroska's numbers for the two types of track serve as their track numbers too.
constexpr int kVideoTrack = 1;
constexpr int kSoundTrack = 2;
constexpr std::uint64_t kUnknownSize = (std::uint64_t{1} << 56U) - 1;

std::string big_endian(std::uint64_t value, std::size_t bytes) {
    std::string text(bytes, '\0');
    for (; bytes > 0; value >>= 8U) {
        text[--bytes] = static_cast<char>(value & 0xFFU);
    }
    return text;
}

std::string head(Element element, std::uint64_t size) {
    return big_endian(element, (std::bit_width<std::uint32_t>(element) + 7) / 8) + '\x01' + big_endian(size, 7);
}

std::string whole(Element element, const std::string& content) {
    return head(element, content.size()) + content;
}

std::string number(Element element, std::uint64_t value) {
    return whole(element, big_endian(value, 8));
}

std::string track(int type, const std::string& codec, const std::string& details) {
    return whole(kTrackEntry, number(kTrackNumber, type) + number(kTrackUid, type) + number(kTrackType, type) +
                                  number(kFlagLacing, 0) + whole(kCodecId, codec) + details);
}

}  // namespace

bool MatroskaWriter::begin(glm::ivec2 size, double frame_rate, int channels) const {
    std::string tracks = track(kVideoTrack, "V_UNCOMPRESSED",
                               number(kDefaultDuration, std::llround(1e9 / frame_rate)) +
                                   whole(kVideo, number(kPixelWidth, size.x) + number(kPixelHeight, size.y) +
                                                     whole(kUncompressedFourCc, "RGBA")));
    if (channels > 0) {
        tracks += track(kSoundTrack, "A_PCM/FLOAT/IEEE",
                        whole(kAudio, number(kSamplingFrequency, std::bit_cast<std::uint64_t>(double{kSampleRate})) +
                                          number(kChannels, channels) + number(kBitDepth, 32)));
    }
    constexpr int kMicrosecond = 1000;
    const std::string header =
        whole(kEbml, whole(kDocType, "matroska") + number(kDocTypeVersion, 4) + number(kDocTypeReadVersion, 2)) +
        head(kSegment, kUnknownSize) +
        whole(kInfo, number(kTimestampScale, kMicrosecond) + whole(kMuxingApp, "Floof") + whole(kWritingApp, "Floof")) +
        whole(kTracks, tracks);
    return write_to_pipe(pipe_, std::as_bytes(std::span(header)), patience_);
}

bool MatroskaWriter::picture(const Image& image, double seconds) const {
    return block(kVideoTrack, std::as_bytes(std::span(image.rgba)), seconds);
}

bool MatroskaWriter::sound(std::span<const float> samples, double seconds) const {
    return samples.empty() || block(kSoundTrack, std::as_bytes(samples), seconds);
}

/// A cluster for each block, so that a reader never waits for the next one to learn where this one ends.
bool MatroskaWriter::block(int track, std::span<const std::byte> payload, double seconds) const {
    constexpr char kKeyFrame = '\x80';
    const std::string block_head{static_cast<char>(0x80 + track), 0, 0, kKeyFrame};
    const std::string content = number(kTimestamp, std::llround(seconds * 1e6)) +
                                head(kSimpleBlock, block_head.size() + payload.size()) + block_head;
    const std::string start = head(kCluster, content.size() + payload.size()) + content;
    return write_to_pipe(pipe_, std::as_bytes(std::span(start)), patience_) && write_to_pipe(pipe_, payload, patience_);
}

}  // namespace floof
