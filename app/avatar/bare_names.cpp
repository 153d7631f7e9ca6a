#include "avatar/bare_names.h"

#include <algorithm>

#include "avatar/names.h"

namespace floof {
namespace {

const std::set<std::string_view> kBareWords = {
    "eye",    "eyes",     "eyeball", "eyeballs", "sclera", "iris",    "irises",    "pupil",  "pupils",
    "cornea", "eyewhite", "teeth",   "tooth",    "fang",   "fangs",   "tongue",    "gum",    "gums",
    "mouth",  "mouthbag", "maw",     "lash",     "lashes", "eyelash", "eyelashes", "eyeline"};
/// These make it the skin round such a part, or one material for the part and much else.
const std::set<std::string_view> kFurredWords = {"lid", "lids", "brow", "brows", "fur", "body", "patch"};

}  // namespace

bool is_named_as(std::string_view name, const std::set<std::string_view>& parts) {
    const std::vector<std::string> words = name_words(name);
    return std::ranges::any_of(words, [&](const std::string& word) { return parts.contains(word); }) &&
           std::ranges::none_of(words, [](const std::string& word) { return kFurredWords.contains(word); });
}

bool is_named_as_bare(std::string_view name) {
    return is_named_as(name, kBareWords);
}

}  // namespace floof
