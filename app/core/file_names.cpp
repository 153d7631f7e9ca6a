#include "core/file_names.h"

#include <algorithm>
#include <fstream>

#include "core/error.h"
#include "core/files.h"
#include "core/output_guard.h"
#include "core/text.h"
#include "os/files.h"
#include "os/utf8.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

/// The bytes of the UTF-8 character that starts the text; 0 if it is broken.
std::size_t character_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const std::size_t length = lead < 0x80   ? 1
                               : lead < 0xC2 ? 0
                               : lead < 0xE0 ? 2
                               : lead < 0xF0 ? 3
                               : lead < 0xF5 ? 4
                                             : 0;
    const auto continues = [](unsigned char byte) { return (byte & 0xC0U) == 0x80; };
    return length > 0 && length <= text.size() && std::ranges::all_of(text.substr(1, length - 1), continues) ? length
                                                                                                             : 0;
}

std::string plain_characters(std::string_view text, std::size_t most_bytes) {
    std::string plain;
    while (!text.empty() && plain.size() < most_bytes) {
        const std::size_t length = character_length(text);
        const bool is_refused = length == 0 || static_cast<unsigned char>(text[0]) < ' ' ||
                                std::string_view(R"(/\:*?"<>|)").find(text[0]) != std::string_view::npos;
        plain += is_refused ? "_" : text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return plain;
}

/// On Windows such a name is a device in every folder, whatever its extension.
bool names_a_device(std::string_view stem) {
    const std::string lower = to_lower(stem.substr(0, stem.find_last_not_of(' ') + 1));
    if (lower.starts_with("com") || lower.starts_with("lpt")) {
        const std::string number = lower.substr(3);
        return (number.size() == 1 && number[0] >= '0' && number[0] <= '9') || number == "¹" || number == "²" ||
               number == "³";
    }
    return std::ranges::count(split("con prn aux nul conin$ conout$", ' '), lower) > 0;
}

}  // namespace

std::string safe_file_name(std::string_view text) {
    constexpr std::size_t kStemBytes = 120;
    constexpr std::size_t kExtensionBytes = 12;
    const std::size_t dot = std::min(text.rfind('.'), text.size());
    std::string stem(trim(plain_characters(text.substr(0, dot), kStemBytes)));
    stem.erase(0, stem.find_first_not_of(". "));
    const std::string extension(trim(plain_characters(text.substr(dot), kExtensionBytes)));
    return portable_name((stem.empty() ? "unnamed" : stem) + (extension == "." ? "" : extension));
}

std::string portable_name(std::string_view name) {
    std::string plain = plain_characters(name, name.size());
    if (plain.ends_with('.') || plain.ends_with(' ')) {
        plain.back() = '_';
    }
    if (const std::size_t dot = std::min(plain.find('.'), plain.size()); names_a_device(plain.substr(0, dot))) {
        plain.insert(dot, "_");
    }
    return plain;
}

std::string numbered_name(const std::string& name, int number) {
    const std::size_t stem = name.size() - os::to_path(name).extension().string().size();
    return number == 1 ? name : fmt::format("{} {}{}", name.substr(0, stem), number, name.substr(stem));
}

bool leads_to_other_computer(const fs::path& folder, std::string_view link) {
    // What follows one of these prefixes may lead anywhere.
    const auto is_device = [](const fs::path& path) {
        return path.has_root_directory() && (path.root_name() == R"(\\?)" || path.root_name() == R"(\\.)" ||
                                             os::to_utf8(path).starts_with(R"(\??\)"));
    };
    // Windows takes any two slashes for the start of a share, but std::filesystem only two of a kind.
    const auto reparsed = [](fs::path path) { return fs::path(path.make_preferred().native()); };
    std::error_code ignored;
    const fs::path home = reparsed(fs::absolute(folder / ".", ignored));
    const fs::path path = reparsed(os::to_path(link));
    if (is_device(path)) {
        return true;
    }
    if (path.has_root_name()) {
        const bool is_drive = path.root_name().native().size() == 2;
        return !is_drive && !os::is_same_name(path.root_name(), home.root_name());
    }
    return is_device(home) && (path.has_root_directory() || os::to_utf8(path.lexically_normal()).starts_with(".."));
}

fs::path linked_path(const fs::path& folder, std::string_view link) {
    if (leads_to_other_computer(folder, link)) {
        fail("{}: Floof follows no link to another computer; copy the file into {}, and name the copy instead", link,
             os::to_utf8(resolved_path(folder / ".")));
    }
    return folder / os::to_path(link);
}

fs::path resolved_path(const fs::path& path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(path, error);
    const fs::path resolved = fs::weakly_canonical(absolute, error);
    return os::spelt_as_stored(error ? absolute : resolved);
}

fs::path real_folder(const fs::path& folder) {
    std::error_code error;
    fs::path real = fs::absolute(folder / ".", error);
    if (!error) {
        real = fs::weakly_canonical(real, error);
    }
    if (error) {
        fail("{}: cannot reach this folder: {}", os::to_utf8(folder), error.message());
    }
    return os::spelt_as_stored(real.has_filename() ? real : real.parent_path());
}

std::optional<std::string> name_within(const fs::path& folder, const fs::path& file) {
    std::error_code error;
    const auto real = [&](const fs::path& path) {
        return os::spelt_as_stored(fs::weakly_canonical(fs::absolute(path / "."), error));
    };
    const fs::path name = (real(file.parent_path()) / file.filename()).lexically_relative(real(folder));
    if (!file.has_filename() || name.empty() || *name.begin() == "..") {
        return std::nullopt;
    }
    return name.generic_string();
}

bool stays_within(const fs::path& folder, const std::string& name) {
    fs::path path = folder;
    for (const std::string_view step : split(name, '/')) {
        // On Windows, a backslash or a drive makes more than one step.
        const fs::path plain = os::to_path(step);
        path /= plain;
        if (step.empty() || step == "." || step == ".." || step.find('\0') != std::string_view::npos ||
            plain != plain.filename() || os::is_link(path)) {
            return false;
        }
    }
    return !name.empty();
}

bool file_holds(const fs::path& file, std::string_view bytes) {
    std::error_code error;
    if (!fs::is_regular_file(file, error) || fs::file_size(file, error) != bytes.size()) {
        return false;
    }
    std::ifstream stream(file, std::ios::binary);
    std::string block(std::size_t{1} << 16U, '\0');
    while (!bytes.empty() && stream) {
        stream.read(block.data(), std::ssize(block));
        const std::string_view got(block.data(), stream.gcount());
        if (!bytes.starts_with(got)) {
            return false;
        }
        bytes.remove_prefix(got.size());
    }
    return bytes.empty();
}

void write_file_over_link(const fs::path& file, std::string_view bytes) {
    check_write(file);
    if (std::error_code error; os::is_link(file) && !fs::remove(file, error)) {
        fail("{}: cannot write it: {}; choose another place", file.string(), error.message());
    }
    write_file_atomically(file, bytes);
}

}  // namespace floof
