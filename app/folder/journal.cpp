#include "folder/journal.h"

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/file_names.h"
#include "core/files.h"
#include "core/text.h"
#include "core/write_failure.h"
#include "os/utf8.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

constexpr const char* kOwnPrefix = ".floof";
constexpr const char* kStagingName = ".floof-saving";
constexpr const char* kNextDocument = ".floof-next";
constexpr const char* kTemporaryFile = ".floof-passing";

bool is_saving(const Json& document) {
    return document.is_object() && document.value(kSavingKey, Json()) == true;
}

void require_written(const fs::path& path, const std::error_code& error) {
    if (error) {
        fail("{}: cannot write it: {}", path.string(), write_failure(error));
    }
}

}  // namespace

os::FolderLock lock_for_saving(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    require_written(folder, error);
    return {folder, os::FolderLock::Mode::kExclusive};
}

Journal::Journal(const fs::path& folder, const Json& current) : folder_(folder), staging_(folder / kStagingName) {
    std::error_code error;
    if (os::is_link(staging_)) {
        fs::remove(staging_, error);
        require_written(staging_, error);
    }
    if (is_saving(current)) {
        move_staged(Files::kAll);
    }
    fs::remove_all(staging_, error);
    require_written(folder_, error);
    if (is_saving(current)) {  // Or the files staged next would count as committed.
        Json completed = current;
        completed.erase(kSavingKey);
        replace_now(kAvatarFileName, format_json(completed));
        os::flush_folder(folder_);
    }
}

Journal::~Journal() {
    if (std::error_code ignored; !is_committed_) {
        fs::remove_all(staging_, ignored);
    }
}

bool Journal::may_write(const std::string& name) const {
    const std::string lower = to_lower(name);
    return stays_within(folder_, name) && lower != kAvatarFileName && !lower.starts_with(kOwnPrefix) &&
           lower.find(std::string("/") + kOwnPrefix) == std::string::npos;
}

void Journal::stage(const std::string& name, std::string_view bytes) {
    write_file_atomically(staging_ / os::to_path(name), bytes, Durability::kSurvivesPowerLoss,
                          name.starts_with(kOwnPrefix) ? folder_ : folder_ / os::to_path(name));
}

void Journal::replace_now(const std::string& name, std::string_view bytes) {
    stage(kTemporaryFile, bytes);
    move(kTemporaryFile, name);
}

void Journal::commit(Json document) {
    document.erase(kSavingKey);
    stage(kNextDocument, format_json(document));
    if (move_staged(Files::kNewOnly)) {
        complete();
        return;
    }
    os::flush_folder(staging_);
    os::flush_folder(folder_);
    document[kSavingKey] = true;
    replace_now(kAvatarFileName, format_json(document));
    is_committed_ = true;
    os::flush_folder(folder_);
    move_staged(Files::kAll);
    complete();
}

void Journal::complete() {
    os::flush_folder(folder_);
    move(kNextDocument, kAvatarFileName);
    os::flush_folder(folder_);
    is_committed_ = false;
}

bool Journal::move_staged(Files which) {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(staging_, error), end; !error && entry != end; entry.increment(error)) {
        std::string name = entry->path().lexically_relative(staging_).generic_string();
        if (std::error_code ignored; fs::is_regular_file(entry->symlink_status(ignored)) && may_write(name)) {
            names.push_back(std::move(name));
        }
    }
    bool is_done = true;
    for (const std::string& name : names) {
        if (which == Files::kNewOnly && fs::exists(folder_ / os::to_path(name), error)) {
            is_done = false;
        } else {
            move(name, name);
        }
    }
    return is_done;
}

void Journal::move(const std::string& staged, const std::string& name) {
    const fs::path target = folder_ / os::to_path(name);
    std::error_code error;
    if (const fs::file_status old = fs::symlink_status(target, error); fs::is_regular_file(old)) {
        fs::permissions(staging_ / os::to_path(staged), old.permissions(), error);
    }
    fs::create_directories(target.parent_path(), error);
    error = os::replace_file(staging_ / os::to_path(staged), target);
    require_written(target, error);
}

fs::path committed_file(const fs::path& folder, const Json& document, const fs::path& file) {
    const std::optional<std::string> name = is_saving(document) ? name_within(folder, file) : std::nullopt;
    std::error_code ignored;
    return name && fs::is_regular_file(folder / kStagingName / os::to_path(*name), ignored)
               ? folder / kStagingName / os::to_path(*name)
               : file;
}

}  // namespace floof
