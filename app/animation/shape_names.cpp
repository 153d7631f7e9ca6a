#include "animation/shape_names.h"

#include <algorithm>
#include <map>
#include <span>
#include <vector>

#include "avatar/names.h"
#include "core/face_shapes.h"
#include "core/text.h"

namespace floof {
namespace {

/// Other names for a meaning, in lower case with no gaps, best first. Those of a pair also take a side.
const std::vector<std::pair<std::string, std::vector<std::string>>> kAliases = {
    {"eyeBlink",
     {"blink", "eyeclosed", "eyesclosed", "eyeclose", "eyesclose", "eyesblink", "fcleyeclose", "まばたき", "wink"}},
    {"eyeWide", {"eyeswide", "fcleyespread"}},
    {"browDown", {"browsdown", "fclbrwangry"}},
    {"browOuterUp", {"browup", "browsup", "fclbrwsurprised"}},
    {"mouthSmile", {"fclmthfun", "smile"}},
    {"mouthFrown", {"mouthsad"}},
    {"jawOpen", {"mouthopen", "openmouth"}},
    {"mouthClose", {"mouthclosed"}},
    {"mouthFunnel", {"lipfunnel"}},
    {"mouthPucker", {"lippucker"}},
    {"mouthRollUpper", {"lipsuckupper"}},
    {"mouthRollLower", {"lipsucklower"}},
    {"mouthShrugUpper", {"mouthraiserupper"}},
    {"mouthShrugLower", {"mouthraiserlower"}},
    {"tongueOut", {"tongue", "blep", "ぺろっ"}},
    {"cheekPuff", {"cheekspuff", "puff"}},
    {"aa", {"vrcvaa", "visemeaa", "vaa", "fclmtha", "mtha", "moutha", "a", "ah", "あ"}},
    {"ih", {"vrcvih", "visemei", "visemeih", "vih", "fclmthi", "mthi", "mouthi", "i", "い"}},
    {"ou", {"vrcvou", "visemeu", "visemeou", "vou", "fclmthu", "mthu", "mouthu", "u", "oo", "う"}},
    {"ee", {"vrcve", "vrcvee", "visemee", "visemeee", "ve", "vee", "fclmthe", "mthe", "mouthe", "e", "え"}},
    {"oh", {"vrcvoh", "visemeo", "visemeoh", "voh", "fclmtho", "mtho", "moutho", "o", "お"}},
    {"lookUp", {"eyeslookup"}},
    {"lookDown", {"eyeslookdown"}},
    {"lookLeft", {"eyeslookleft"}},
    {"lookRight", {"eyeslookright"}}};

using Vocabulary = std::map<std::string, ShapeName>;

Vocabulary make_vocabulary() {
    Vocabulary vocabulary;
    const auto add = [&](const std::string& spelling, const std::string& meaning, int doubt) {
        vocabulary.try_emplace(to_lower(spelling), ShapeName{meaning, doubt});
        if (find_shape(meaning + "Left") || meaning == "browInnerUp" || meaning == "cheekPuff") {
            vocabulary.try_emplace(to_lower(spelling) + "left", ShapeName{meaning + "Left", doubt});
            vocabulary.try_emplace(to_lower(spelling) + "right", ShapeName{meaning + "Right", doubt});
        }
    };
    for (const std::string_view shape : kShapeNames) {
        const std::string meaning = without_side(shape).empty() ? std::string(shape) : without_side(shape);
        add(meaning, meaning, 0);
    }
    for (const auto& [meaning, spellings] : kAliases) {
        add(meaning, meaning, 0);
        for (int at = 0; at < std::ssize(spellings); ++at) {
            add(spellings[at], meaning, at + 1);
        }
    }
    return vocabulary;
}

/// The words run together, without numbers, and with any side moved to the end.
std::string run_together(std::span<const std::string> words) {
    std::string stem;
    std::string side;
    for (const std::string& word : words) {
        (word == "left" || word == "right" ? side : stem) += is_number(word) ? "" : word;
    }
    return stem + side;
}

/// After just any prefix, "Ear_A" would pass for a vowel and "Eye_Smile" for a mouth.
bool is_distinctive(std::string_view spelling) {
    return !spelling.starts_with("smile") && !spelling.starts_with("look") &&
           (spelling.size() >= 7 || spelling.starts_with("blink") || spelling.starts_with("vrc") ||
            spelling.starts_with("mth"));
}

}  // namespace

std::optional<ShapeName> understand_shape_name(std::string_view name) {
    static const Vocabulary kVocabulary = make_vocabulary();
    constexpr int kDoubtOfPrefix = 20;
    const std::vector<std::string> words = name_words(name);
    std::vector<std::size_t> after_dots = {0};
    for (std::size_t at = 0; (at = name.find_first_of(".:|", at + 1)) != std::string_view::npos;) {
        after_dots.push_back(name_words(name.substr(0, at)).size());
    }
    for (std::size_t skipped = 0; skipped < words.size(); ++skipped) {
        const auto known = kVocabulary.find(run_together(std::span(words).subspan(skipped)));
        const bool after_dot = std::ranges::count(after_dots, skipped) > 0;
        if (known != kVocabulary.end() && (after_dot || is_distinctive(known->first))) {
            return ShapeName{known->second.meaning, known->second.doubt + (after_dot ? 0 : kDoubtOfPrefix)};
        }
    }
    return std::nullopt;
}

std::string without_side(std::string_view shape) {
    for (const std::string_view side : {"Left", "Right"}) {
        if (shape.ends_with(side)) {
            shape.remove_suffix(side.size());
            return shape == "jaw" || shape == "mouth" ? "" : std::string(shape);
        }
    }
    return "";
}

}  // namespace floof
