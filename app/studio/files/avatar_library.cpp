#include "studio/files/avatar_library.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/file_names.h"
#include "core/paths.h"
#include "core/text.h"
#include "document/auto_groom.h"
#include "document/avatar_name.h"
#include "document/made_avatar.h"
#include "document/save_avatar.h"
#include "folder/journal.h"
#include "folder/load_avatar.h"
#include "folder/my_avatars.h"
#include "os/utf8.h"
#include "studio/files/avatar_loader.h"
#include "studio/files/preset_library.h"
#include "studio/settings/recent_files.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

/// Empty if the source is a bare model, a picture or a preset.
fs::path folder_of_source(const std::string& source) {
    const fs::path path = os::to_path(source);
    if (std::ranges::count(bundled_avatars(), to_lower(source)) > 0) {
        return data_dir() / "avatars" / os::to_path(to_lower(source));
    }
    std::error_code ignored;
    return fs::is_directory(path, ignored)      ? path
           : path.filename() == kAvatarFileName ? path.parent_path()
                                                : fs::path();
}

std::string version_of_file(const fs::path& file) {
    const os::FileStamp stamp = os::stamp_of(file);
    return fmt::format("{}:{}:{} ", stamp.identity, stamp.size, stamp.modified_nanoseconds);
}

/// A save replaces avatar.json, and any text in that may name a file.
std::string version_of_folder(const fs::path& folder) {
    std::string version = version_of_file(folder / kAvatarFileName);
    for (const Json& value : load_json(folder / kAvatarFileName).flatten()) {
        const std::string name = value.is_string() ? value.get<std::string>() : "";
        if (os::to_path(name).has_extension() && !leads_to_other_computer(folder, name)) {
            version += version_of_file(linked_path(folder, name));
        }
    }
    return version;
}

AvatarCard read_avatar_card(const std::string& source, AvatarOrigin origin) {
    AvatarCard card{.source = source, .origin = origin, .folder = folder_of_source(source), .name = short_name(source)};
    try {
        if (card.folder.empty()) {
            card.version = version_of_file(os::to_path(source));
        } else {
            card.name = read_avatar_name(card.folder);
            card.version = version_of_folder(card.folder);
        }
    } catch (const std::exception& error) {
        card.problem = error.what();
    }
    return card;
}

/// Earlier versions saved every copy of the fox as "Fox", so that only their folders tell them apart.
void label_cards(std::vector<AvatarCard>& cards) {
    for (AvatarCard& card : cards) {
        const std::string folder = os::to_utf8(card.folder.filename());
        const bool needs_folder = card.origin != AvatarOrigin::kBundled && !folder.empty() && folder != card.name &&
                                  std::ranges::count(cards, card.name, &AvatarCard::name) > 1;
        card.label = needs_folder ? fmt::format("{} ({})", folder, card.name) : card.name;
    }
}

}  // namespace

std::vector<AvatarCard> list_avatars(const std::vector<std::string>& recent) {
    std::vector<AvatarCard> cards;
    const auto add = [&](AvatarCard card) {
        if (card.folder.empty() || std::ranges::count(cards, card.folder, &AvatarCard::folder) == 0) {
            cards.push_back(std::move(card));
        }
    };
    for (const fs::path& folder : my_avatars()) {
        add(read_avatar_card(os::to_utf8(resolved_path(folder)), AvatarOrigin::kMine));
    }
    std::ranges::sort(cards, {}, [](const AvatarCard& card) { return std::pair(to_lower(card.name), card.source); });
    for (const std::string& name : bundled_avatars()) {
        add(read_avatar_card(name, AvatarOrigin::kBundled));
    }
    for (const std::string& source : recent) {
        const fs::path path = os::to_path(source);
        const bool is_preset = lower_extension(path) == ".json" && folder_of_source(source).empty();
        if (std::error_code ignored;
            path.is_absolute() && fs::exists(path, ignored) && !is_preset && !is_bundled(path)) {
            add(read_avatar_card(source, AvatarOrigin::kRecent));
        }
    }
    label_cards(cards);
    return cards;
}

std::string title_of_source(const std::string& source) {
    if (source.starts_with(kNewFursonaPrefix)) {
        return "a new fursona";
    }
    const fs::path folder = folder_of_source(source);
    try {
        return folder.empty() ? short_name(source) : read_avatar_name(folder);
    } catch (const Error&) {
        return short_name(source);
    }
}

std::string avatar_name_problem(std::string_view name, const fs::path& own_folder) {
    if (trim(name).empty()) {
        return "Type a name for the avatar.";
    }
    for (const fs::path& folder : my_avatars()) {
        const std::string other = title_of_source(os::to_utf8(folder));
        if (to_lower(other) == to_lower(trim(name)) &&
            (own_folder.empty() || resolved_path(folder) != resolved_path(own_folder))) {
            return fmt::format("You already have an avatar called {}. Choose another name.", other);
        }
    }
    return "";
}

std::string unused_avatar_name(const std::string& wanted) {
    const std::string stem(trim(wanted).empty() ? "My avatar" : trim(wanted));
    std::string name = stem;
    for (int number = 2; !avatar_name_problem(name).empty(); ++number) {
        name = fmt::format("{} {}", stem, number);
    }
    return name;
}

fs::path new_avatar_folder(std::string_view name) {
    std::string stem = safe_file_name(name);
    std::ranges::replace(stem, '.', '_');  // Or it might be taken for a file, such as a preset.
    return unused_path(user_avatars_dir(), stem, ' ');
}

fs::path duplicate_avatar(const std::string& source, const Settings& settings, const ImportProgress& progress) {
    Document original = load_document(source, progress);
    apply_remembered(original, settings, lasting_name(source));
    if (needs_auto_groom(original)) {
        auto_groom(original, progress);
    }
    const std::string name = unused_avatar_name(avatar_name(original) + " copy");
    fs::path folder = new_avatar_folder(name);
    save_avatar(with_avatar_name(original, name), folder);
    return folder;
}

}  // namespace floof
