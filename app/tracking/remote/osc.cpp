#include "tracking/remote/osc.h"

#include <bit>
#include <cstdint>

namespace floof {
namespace {

constexpr std::string_view kBundleMark{"#bundle\0", 8};
constexpr int kDeepestBundle = 8;

/// Takes big-endian values from the front of some bytes. Past their end it gives zeros, and remembers that it failed.
class Reader {
public:
    explicit Reader(std::string_view bytes) : rest_(bytes) {}

    bool failed() const { return failed_; }
    bool done() const { return failed_ || rest_.empty(); }

    /// Everything is padded to four bytes.
    std::string_view bytes(std::uint64_t count) {
        const std::uint64_t padded = (count + 3) / 4 * 4;
        failed_ = failed_ || padded > rest_.size();
        const std::string_view taken = failed_ ? std::string_view() : rest_.substr(0, count);
        rest_.remove_prefix(failed_ ? rest_.size() : padded);
        return taken;
    }

    template <typename Unsigned>
    Unsigned whole() {
        Unsigned value = 0;
        for (const char byte : bytes(sizeof value)) {
            value = value << 8U | static_cast<std::uint8_t>(byte);
        }
        return value;
    }

    std::string_view text() {
        const std::size_t length = std::min(rest_.find('\0'), rest_.size());
        return bytes(length + 1).substr(0, length);
    }

private:
    std::string_view rest_;
    bool failed_ = false;
};

/// Nothing for a type whose size is not known, as then nothing after it can be found.
std::optional<OscArgument> read_argument(char type, Reader& reader) {
    switch (type) {
        case 'f':
            return static_cast<double>(std::bit_cast<float>(reader.whole<std::uint32_t>()));
        case 'd':
            return std::bit_cast<double>(reader.whole<std::uint64_t>());
        case 'i':
            return static_cast<double>(static_cast<std::int32_t>(reader.whole<std::uint32_t>()));
        case 'h':
            return static_cast<double>(static_cast<std::int64_t>(reader.whole<std::uint64_t>()));
        case 'T':
        case 'F':
            return type == 'T' ? 1.0 : 0.0;
        case 's':
        case 'S':
            return std::string(reader.text());
        case 'b':
            reader.bytes(reader.whole<std::uint32_t>());
            return OscArgument();
        default:
            return std::nullopt;
    }
}

bool read_message(Reader reader, std::vector<OscMessage>& messages) {
    OscMessage& message = messages.emplace_back(OscMessage{std::string(reader.text())});
    // Old senders leave the types out when there are no arguments.
    const std::string_view types = reader.done() ? "," : reader.text();
    if (!message.address.starts_with('/') || !types.starts_with(',')) {
        return false;
    }
    for (const char type : types.substr(1)) {
        std::optional<OscArgument> argument = read_argument(type, reader);
        if (!argument) {
            break;
        }
        message.arguments.push_back(std::move(*argument));
    }
    return !reader.failed();
}

bool read_element(std::string_view bytes, int depth, std::vector<OscMessage>& messages) {
    Reader reader(bytes);
    if (!bytes.starts_with(kBundleMark)) {
        return read_message(reader, messages);
    }
    reader.bytes(kBundleMark.size() + sizeof(std::uint64_t));
    while (!reader.done()) {
        const std::string_view element = reader.bytes(reader.whole<std::uint32_t>());
        if (depth == kDeepestBundle || !read_element(element, depth + 1, messages)) {
            return false;
        }
    }
    return !reader.failed();
}

}  // namespace

std::optional<std::vector<OscMessage>> decode_osc(std::string_view packet) {
    std::vector<OscMessage> messages;
    return read_element(packet, 0, messages) ? std::optional(std::move(messages)) : std::nullopt;
}

}  // namespace floof
