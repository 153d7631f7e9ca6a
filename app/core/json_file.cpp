#include "core/json_file.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/files.h"
#include "core/input_limits.h"
#include "core/text.h"

namespace floof {
namespace {

void append_utf8(std::string& text, char32_t code) {
    const int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    const unsigned lead = following == 0 ? 0 : 0xFF80U >> following;
    text += static_cast<char>(lead | code >> (6 * following));
    for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
        text += static_cast<char>(0x80U | (code >> shift & 0x3FU));
    }
}

/// Notepad's "Unicode" is UTF-16 behind a byte-order mark.
std::string to_utf8(std::string_view bytes) {
    const bool little_endian = bytes.starts_with("\xFF\xFE");
    if (!little_endian && !bytes.starts_with("\xFE\xFF")) {
        return std::string(bytes);
    }
    const auto unit = [&](std::size_t at) {
        const auto first = static_cast<unsigned char>(bytes[at]);
        const auto second = static_cast<unsigned char>(bytes[at + 1]);
        return static_cast<char32_t>(little_endian ? first | second << 8U : second | first << 8U);
    };
    std::string text;
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
        char32_t code = unit(at);
        if (code >= 0xD800 && code < 0xDC00 && at + 3 < bytes.size()) {
            at += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10U | (unit(at) & 0x3FFU));
        }
        append_utf8(text, code);
    }
    return text;
}

/// The last character of the string or comment that starts at `at`, or `at` if neither does.
std::size_t end_of_literal(std::string_view text, std::size_t at) {
    if (text[at] == '"') {
        for (++at; at < text.size() && text[at] != '"'; ++at) {
            at += text[at] == '\\' ? 1 : 0;
        }
        return at;
    }
    if (text.substr(at, 2) == "//") {
        return std::min(text.find('\n', at), text.size());
    }
    return text.substr(at, 2) == "/*" ? std::min(text.find("*/", at + 2), text.size()) + 1 : at;
}

/// Blanks trailing commas in place, so that errors keep their columns, and refuses deep nesting.
void prepare_for_parser(std::string& text, std::string_view name) {
    int depth = 0;
    std::size_t last_token = 0;
    for (std::size_t at = 0; at < text.size(); at = end_of_literal(text, at) + 1) {
        const char letter = text[at];
        if ((letter == '{' || letter == '[') && ++depth > limits::kJsonDepth) {
            fail("{}: is nested more than {} levels deep", name, limits::kJsonDepth);
        }
        if (letter == '}' || letter == ']') {
            --depth;
            text[last_token] = text[last_token] == ',' ? ' ' : text[last_token];
        }
        if (std::string_view(" \t\r\n/").find(letter) == std::string_view::npos) {
            last_token = at;
        }
    }
}

/// The library's account of a fault, without its identifier.
std::string_view explanation(const Json::exception& error) {
    std::string_view message = error.what();
    message.remove_prefix(message.find("] ") + 2);
    constexpr std::string_view kLead = "parse error at ";
    return message.substr(message.starts_with(kLead) ? kLead.size() : 0, 240);
}

}  // namespace

Json parse_json(std::string_view text, std::string_view name) {
    if (text.size() > limits::kJsonBytes) {
        fail("{}: holds more than the limit of {} MB of JSON", name, limits::kJsonBytes >> 20U);
    }
    std::string prepared = to_utf8(text);
    if (trim(prepared).empty()) {
        fail("{}: is empty, where JSON was expected", name);
    }
    prepare_for_parser(prepared, name);
    try {
        return Json::parse(prepared, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    } catch (const Json::exception& error) {
        fail("{}: not valid JSON: {}", name, explanation(error));
    }
}

Json load_json(const std::filesystem::path& path) {
    return parse_json(read_file(path, limits::kJsonBytes), path.string());
}

std::string format_json(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

void save_json(const Json& json, const std::filesystem::path& path) {
    write_file_atomically(path, format_json(json));
}

void require_format(const Json& document, std::string_view name, std::string_view format, int newest_version) {
    if (!document.is_object()) {
        fail(R"({}: must be a JSON object, such as {{"format": "{}", "version": {}}})", name, format, newest_version);
    }
    if (const auto stated = document.find("format"); stated != document.end()) {
        if (!stated->is_string() || to_lower(trim(stated->get<std::string>())) != format) {
            fail(R"({}: "format" is {}, but a "{}" file is needed here)", name, stated->dump(), format);
        }
    }
    if (const auto stated = document.find("version"); stated != document.end()) {
        const double version =
            parse_number(stated->is_string() ? stated->get<std::string>() : stated->dump()).value_or(0);
        if (version < 1 || version != std::floor(version)) {
            fail(R"({}: "version" is {}; it must be a whole number from 1 to {})", name, stated->dump(),
                 newest_version);
        }
        if (version > newest_version) {
            fail("{}: is version {}, from a newer Floof; this one reads up to version {}, so update Floof", name,
                 version, newest_version);
        }
    }
}

std::string unknown_key_warning(std::string_view name, std::string_view key, std::span<const std::string> known) {
    return fmt::format(R"({}: unknown key "{}" has no effect; the nearest known key is "{}")", name, key,
                       nearest_word(key, known));
}

}  // namespace floof
