#include "import/renamed_picture.h"

#include <algorithm>
#include <set>

#include "avatar/names.h"
#include "core/text.h"
#include "import/drawing/import_drawing.h"
#include "os/utf8.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

/// Without its folders and its extension. Either slash may part them.
std::string_view stem_of_link(std::string_view link) {
    const std::string_view name = link.substr(link.find_last_of("/\\") + 1);
    return name.substr(0, name.rfind('.'));
}

/// They differ in one place, by two letters at most.
bool are_almost_equal(std::string_view one, std::string_view other) {
    const std::size_t longer = std::max(one.size(), other.size());
    std::size_t shared = 0;
    for (; !one.empty() && !other.empty() && one.front() == other.front(); ++shared) {
        one.remove_prefix(1);
        other.remove_prefix(1);
    }
    for (; !one.empty() && !other.empty() && one.back() == other.back(); ++shared) {
        one.remove_suffix(1);
        other.remove_suffix(1);
    }
    return shared >= 4 && shared + 2 >= longer;
}

/// "coat_n" is the coat's normal map, and "eye_L" is one side's picture.
bool ends_in_a_tag(std::string_view stem) {
    const std::vector<std::string> words = name_words(stem);
    return !words.empty() && !is_number(words.back()) &&
           (words.back().size() <= 2 || words.back() == "left" || words.back() == "right");
}

}  // namespace

std::optional<std::string> find_renamed_picture(const fs::path& model, const std::string& link,
                                                std::span<const std::string> links) {
    const std::string wanted = to_lower(stem_of_link(link));
    const fs::path folder = model.has_parent_path() ? model.parent_path() : ".";
    std::set<std::string> found;
    for (const fs::path& place : {folder, folder / "textures", folder / ".." / "textures"}) {
        std::error_code error;
        for (fs::directory_iterator entry(place, error), end; !error && entry != end; entry.increment(error)) {
            const std::string name = os::to_utf8(entry->path().filename());
            const std::string stem = to_lower(stem_of_link(name));
            const auto names_it = [&](const std::string& other) { return to_lower(stem_of_link(other)) == stem; };
            if (is_picture_file(entry->path()) && are_almost_equal(stem, wanted) &&
                !ends_in_a_tag(stem_of_link(name)) && std::ranges::none_of(links, names_it)) {
                found.insert(name);
            }
        }
    }
    return found.size() == 1 ? std::optional(*found.begin()) : std::nullopt;
}

}  // namespace floof
