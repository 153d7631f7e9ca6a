#include "import/archive/extraction.h"

#include <algorithm>
#include <fstream>

#include "core/error.h"
#include "core/file_names.h"
#include "core/files.h"
#include "core/text.h"
#include "import/archive/archive.h"
#include "import/drawing/import_drawing.h"
#include "import/linked_files.h"
#include "os/files.h"
#include "os/utf8.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kMostEntries = 100'000;
constexpr std::size_t kDeepestFolder = 32;
constexpr std::size_t kMostNamesKept = 20;

// Avatars shrink to a third or so, but a blank texture shrinks a thousand times, so any archive has an allowance.
constexpr std::uint64_t kAllowanceBytes = 256U << 20U;
constexpr std::uint64_t kMostGrowth = 20;
constexpr std::uint64_t kMostUnpackedBytes = std::uint64_t{4} << 30U;

bool has_extension(const fs::path& file, std::string_view extensions) {
    return std::ranges::count(split(extensions, ' '), lower_extension(file)) > 0;
}

bool is_of_use(const fs::path& file) {
    return is_picture_file(file) || is_unread_texture(file) || is_archive_name(file) ||
           std::ranges::count(kModelFiles, lower_extension(file)) > 0 ||
           has_extension(file, ".bin .glbin .glbuf .mtl .json .meta .mat .asset .prefab .unity .shader");
}

/// One step of a path, as every system takes it, and not hidden.
std::string plain_step(std::string_view step) {
    std::string plain = portable_name(step);
    plain.front() = plain.front() == '.' ? '_' : plain.front();
    return plain;
}

void keep_name(std::vector<std::string>& names, std::string_view name) {
    if (names.size() < kMostNamesKept) {
        names.push_back(safe_file_name(name));
    }
}

}  // namespace

Extraction::Extraction(const fs::path& archive, std::function<void()> poll)
    : name_(archive.string()), poll_(std::move(poll)) {
    const auto size = static_cast<std::uint64_t>(os::stamp_of(archive).size);
    most_bytes_ = std::min(kAllowanceBytes + kMostGrowth * size, kMostUnpackedBytes);
}

void Extraction::count_entry(std::uint64_t passed_bytes) {
    poll_();
    if (++entries_ > kMostEntries) {
        fail("{}: holds more than {} files, which is past the limit; unpack it yourself and open the model", name_,
             kMostEntries);
    }
    require_room(passed_bytes);
    bytes_ += passed_bytes;
}

std::optional<fs::path> Extraction::place_for(const fs::path& folder, std::string_view name, bool is_link) {
    std::string slashed(name);
    std::ranges::replace(slashed, '\\', '/');
    std::vector<std::string_view> steps = split(slashed, '/');
    const bool is_absolute = slashed.starts_with('/') || (slashed.size() > 1 && slashed[1] == ':');
    std::erase_if(steps, [](std::string_view step) { return step.empty() || step == "."; });
    if (steps.empty()) {
        return std::nullopt;
    }
    if (is_link || is_absolute || std::ranges::count(steps, "..") > 0 || steps.size() > kDeepestFolder) {
        keep_name(skipped_.unsafe, steps.back());
        return std::nullopt;
    }
    if (slashed.ends_with('/') || steps.front() == "__MACOSX" || steps.back().starts_with("._")) {
        return std::nullopt;
    }
    fs::path file = folder;
    for (const std::string_view step : steps) {
        file /= os::to_path(plain_step(step));
    }
    if (has_extension(file, ".blend .pmx .pmd .max .ma .mb .dae .vroid .moc3 .vsfavatar .vrca")) {
        keep_name(skipped_.other_models, steps.back());
    }
    std::error_code ignored;
    return is_of_use(file) && !fs::exists(file, ignored) ? std::optional(file) : std::nullopt;
}

void Extraction::write(const fs::path& file, std::uint64_t stated_size, const Read& read) {
    require_room(stated_size);
    make_folders(file.parent_path());
    std::ofstream out(file, std::ios::binary);
    std::vector<char> buffer(std::clamp<std::uint64_t>(stated_size, 4096, 1U << 20U));
    for (std::size_t count = 0; out && (count = read(buffer)) > 0; bytes_ += count) {
        poll_();
        require_room(count);
        out.write(buffer.data(), static_cast<std::streamsize>(count));
    }
    if (!out.flush()) {
        fail_to_write(file, os::last_error());
    }
}

void Extraction::move(const fs::path& from, const fs::path& to) {
    make_folders(to.parent_path());
    if (const std::error_code error = os::replace_file(from, to)) {
        fail_to_write(to, error);
    }
}

void Extraction::note_unread_archive(const fs::path& archive) {
    keep_name(skipped_.unread_archives, os::to_utf8(archive.filename()));
}

void Extraction::fail_as_damaged(std::string_view cause) const {
    fail<UnreadableArchive>("{}: is cut short or damaged, or is not what its name says ({}); download it again", name_,
                            cause);
}

/// Each takes a block of the disk, and one name can ask for dozens, so they count towards the size.
void Extraction::make_folders(const fs::path& folder) {
    constexpr std::uint64_t kFolderBytes = 4096;
    std::error_code ignored;
    for (fs::path above = folder; above.has_relative_path() && !fs::exists(above, ignored);
         above = above.parent_path()) {
        require_room(kFolderBytes);
        bytes_ += kFolderBytes;
    }
    fs::create_directories(folder, ignored);
}

void Extraction::require_room(std::uint64_t bytes) const {
    if (bytes > most_bytes_ - bytes_) {
        fail(
            "{}: unpacks to more than {} MB, which is past the limit for an archive of its size; if you trust it, "
            "unpack it yourself and open the model",
            name_, most_bytes_ >> 20U);
    }
}

void Extraction::fail_to_write(const fs::path& file, const std::error_code& error) const {
    fail("{}: cannot be unpacked to {}: {}; free some space, or unpack it yourself and open the model", name_,
         file.string(), error.message());
}

}  // namespace floof
