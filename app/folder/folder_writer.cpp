#include "folder/folder_writer.h"

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/file_names.h"
#include "core/text.h"
#include "folder/avatar_file.h"
#include "os/files.h"
#include "os/utf8.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

/// A damaged avatar.json or another program's may be saved over, but not one that a newer Floof wrote.
Json previous_document(const fs::path& folder) {
    Json document;
    try {
        document = load_json(folder / kAvatarFileName);
    } catch (const Error&) {
        return Json::object();
    }
    if (!is_floof_avatar(document)) {
        return Json::object();
    }
    if (document.contains("format") && document.value("version", Json()).is_number()) {
        require_format(document, (folder / kAvatarFileName).string(), "floof.avatar", 1);
    }
    return document;
}

/// Any text in a document may be the name of a file.
std::set<std::string> lower_case_strings(const Json& document) {
    std::set<std::string> texts;
    if (document.is_string()) {
        texts.insert(to_lower(document.get<std::string>()));
    } else if (document.is_structured()) {
        for (const Json& child : document) {
            texts.merge(lower_case_strings(child));
        }
    }
    return texts;
}

}  // namespace

FolderWriter::FolderWriter(const fs::path& folder, const Json& document)
    : folder_(fs::absolute(folder.empty() ? "." : folder)),
      lock_(lock_for_saving(folder_)),
      previous_(std::make_unique<Json>(previous_document(folder_))),
      document_(std::make_unique<Json>(document)),
      journal_(folder_, *previous_),
      manifest_(folder_) {
    folder_ = os::spelt_as_stored(fs::weakly_canonical(folder_));
}

FolderWriter::~FolderWriter() = default;

std::string FolderWriter::add_file(std::string_view wanted, std::string_view bytes) {
    const bool is_named = lower_case_strings(*previous_).contains(to_lower(safe_file_name(wanted)));
    return add_file(wanted, bytes, is_named ? Replace::kAnything : Replace::kOurs);
}

std::string FolderWriter::add_file(std::string_view wanted, std::string_view bytes, Replace replace) {
    const std::string safe = safe_file_name(wanted);
    std::string name = safe;
    for (int number = 2; !can_put(name, bytes, replace); ++number) {
        name = numbered_name(safe, number);
        replace = std::min(replace, Replace::kOurs);
    }
    put(name, bytes);
    return name;
}

bool FolderWriter::can_put(const std::string& name, std::string_view bytes, Replace replace) const {
    if (const auto staged = staged_.find(name); staged != staged_.end()) {
        return staged->second == std::hash<std::string_view>{}(bytes);
    }
    if (!journal_.may_write(name)) {
        return false;
    }
    if (file_holds(folder_ / os::to_path(name), bytes)) {
        return true;
    }
    std::error_code error;
    const fs::file_status status = fs::status(folder_ / os::to_path(name), error);
    if (used_.contains(to_lower(name)) || error == std::errc::not_a_directory) {
        return false;
    }
    if (!fs::exists(status)) {
        return true;
    }
    return fs::is_regular_file(status) &&
           (replace == Replace::kAnything || (replace == Replace::kOurs && manifest_.is_written_by_floof(name)));
}

void FolderWriter::put(const std::string& name, std::string_view bytes) {
    if (!staged_.contains(name) && !file_holds(folder_ / os::to_path(name), bytes)) {
        journal_.stage(name, bytes);
        manifest_.record(name, bytes);
        staged_[name] = std::hash<std::string_view>{}(bytes);
    }
    keep(name);
}

bool FolderWriter::can_keep(const std::string& name) const {
    std::error_code ignored;
    return !staged_.contains(name) && journal_.may_write(name) &&
           fs::is_regular_file(folder_ / os::to_path(name), ignored);
}

void FolderWriter::keep(const std::string& name) {
    used_.insert(to_lower(name));
}

void FolderWriter::commit() {
    if (!staged_.empty()) {
        journal_.replace_now(Manifest::kFileName, manifest_.text());
    }
    document_->erase(kSavingKey);
    if (!staged_.empty() || *document_ != *previous_ || !stays_within(folder_, kAvatarFileName)) {
        journal_.commit(*document_);
    }
    const std::string unpruned = manifest_.text();
    used_.merge(lower_case_strings(*document_));
    manifest_.prune(used_);
    try {
        if (manifest_.text() != unpruned) {
            journal_.replace_now(Manifest::kFileName, manifest_.text());
        }
    } catch (const Error&) {
        return;  // The save is made, and the longer manifest is still true.
    }
}

}  // namespace floof
