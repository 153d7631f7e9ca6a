#include "folder/write_model.h"

#include <algorithm>
#include <map>
#include <span>

#include "core/error.h"
#include "core/file_names.h"
#include "core/text.h"
#include "import/linked_files.h"
#include "os/utf8.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

using Names = std::vector<std::string>;

/// The files' names in the folder, if all are still there.
std::optional<Names> names_in_place(const FolderWriter& writer, const ModelFiles& files) {
    Names names;
    for (const ModelFile& file : files) {
        const std::optional<std::string> name = name_within(writer.folder(), file.path);
        // An absolute link would not lead into the folder on another machine.
        if (!name || !writer.can_keep(*name) || file.is_added || os::to_path(file.link).has_root_directory() ||
            os::to_path(safe_file_name(file.path.filename().string())) != file.path.filename()) {
            return std::nullopt;
        }
        names.push_back(*name);
    }
    return names;
}

struct Link {
    std::vector<std::string> steps;  ///< Those after the last one that leaves the model's folder.
    bool is_plain = true;
};

Link parse_link(std::string text) {
    std::ranges::replace(text, '\\', '/');
    Link link{.is_plain = !text.starts_with('/')};
    for (const std::string_view step : split(trim(text), '/')) {
        if (step == ".." || step.ends_with(':')) {
            link = {.is_plain = false};
        } else if (!step.empty() && step != ".") {
            link.steps.emplace_back(step);
        }
    }
    return link;
}

/// Makes each name one that Windows takes. Where two then differ only in case, or not at all, folders and files of one
/// content get the earlier spelling, and other files a name of their own.
void fit_for_windows(const ModelFiles& files, Names& names) {
    std::map<std::string, std::string> spellings;
    std::map<std::string, const ModelFile*> owners;
    for (std::size_t at = 0; at < names.size(); ++at) {
        std::string name;
        for (const std::string_view step : split(names[at], '/')) {
            name.append(name.empty() ? "" : "/").append(portable_name(step));
            name = spellings.emplace(to_lower(name), name).first->second;
        }
        if (const ModelFile* owner = owners.emplace(name, &files[at]).first->second;
            *owner->bytes != *files[at].bytes) {
            name = name.substr(0, name.rfind('/') + 1) + distinct_link_name(files[at].link);
        }
        names[at] = name;
    }
}

/// Names under which find_linked_file() finds each file from the model: its link if that is a plain relative path, and
/// else the shortest end of it that is free.
Names portable_names(const ModelFiles& files) {
    Names names(files.size());
    names[0] = safe_file_name(files[0].path.filename().string());
    for (const bool is_plain : {true, false}) {
        for (std::size_t at = 1; at < files.size(); ++at) {
            const Link link = parse_link(files[at].link);
            const auto is_taken = [&](const std::string& name) {
                const auto other = std::ranges::find(names, name);
                return other != names.end() && files[other - names.begin()].path != files[at].path;
            };
            std::size_t count = is_plain ? link.steps.size() : 1;
            for (; link.is_plain == is_plain && names[at].empty() && count <= link.steps.size(); ++count) {
                const std::string name = join(std::span(link.steps).last(count), "/");
                names[at] = is_taken(name) ? "" : name;
            }
        }
    }
    if (const auto clash = std::ranges::find(names, ""); clash != names.end()) {
        fail(R"({}: "{}" and another of its files would get one name; rename one, and export the model again)",
             files[0].path.string(), files[clash - names.begin()].link);
    }
    fit_for_windows(files, names);
    return names;
}

/// A model with linked files gets a folder of its own, since they cannot be renamed.
Names copy_with_links(FolderWriter& writer, const ModelFiles& files) {
    constexpr int kMaxModelFolders = 100;  // "model", "model 2" and so on; a name that none can take would loop.
    const Names names = portable_names(files);
    for (int number = 1; number <= kMaxModelFolders; ++number) {
        Names placed;
        for (std::size_t at = 0; at < files.size(); ++at) {
            const std::string name = numbered_name("model", number) + '/' + names[at];
            if (writer.can_put(name, *files[at].bytes, FolderWriter::Replace::kNothing)) {
                placed.push_back(name);
            }
        }
        if (placed.size() == files.size()) {
            for (std::size_t at = 0; at < files.size(); ++at) {
                writer.put(placed[at], *files[at].bytes);
            }
            return placed;
        }
    }
    fail("{}: its files cannot be copied into {} under their names; export it as one GLB file", files[0].path.string(),
         writer.folder().string());
}

}  // namespace

std::string write_model(FolderWriter& writer, ModelFiles& files) {
    const ModelFiles own(files.begin(), files.begin() + std::ssize(own_files(files)));
    std::optional<Names> names = names_in_place(writer, own);
    if (!names && own.size() == 1) {
        names = {writer.add_file(files[0].path.filename().string(), *files[0].bytes, FolderWriter::Replace::kNothing)};
    } else if (!names) {
        names = copy_with_links(writer, own);
    }
    for (std::size_t at = 0; at < own.size(); ++at) {
        writer.keep((*names)[at]);
        files[at].path = writer.folder() / os::to_path((*names)[at]);
        files[at].is_added = false;
    }
    return names->front();
}

}  // namespace floof
