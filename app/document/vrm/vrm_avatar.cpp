#include "document/vrm/vrm_avatar.h"

#include <fmt/core.h>

#include <algorithm>

#include "avatar/character.h"
#include "core/file_names.h"
#include "core/paths.h"
#include "core/text.h"
#include "document/avatar_name.h"
#include "document/vrm/expressions.h"
#include "document/vrm/humanoid.h"
#include "document/vrm/spring_bones.h"
#include "document/vrm/t_pose.h"
#include "folder/avatar_source.h"
#include "import/draft/guess_rig.h"
#include "import/model_files.h"

namespace floof {
namespace {

/// A bundled avatar that has been given a picture is the user's own design, which is not Floof's to give away.
bool has_given_pictures(const AvatarSource& source) {
    return own_files(source.model).size() != source.model.size();
}

/// A fursona is its maker's to stream with and to change. Any other model gets no terms that it does not state.
Licence vrm_licence(const Document& document, std::vector<std::string>& notes) {
    Licence licence = document.avatar->licence;
    const std::string name(trim(avatar_name(document)));
    licence.title = name.empty() ? "Avatar" : name;
    if (licence.performer) {
        return licence;
    }
    const bool has_bundled_model = document.source && !document.source->file.empty() &&
                                   name_within(real_folder(data_dir() / "avatars"), document.source->file);
    if (!has_bundled_model && !document.recipe) {
        notes.emplace_back(
            "The model states no VRM terms, so the export states none. Other programs then assume the strictest.");
        return licence;
    }
    const bool is_floofs = !document.recipe && !has_given_pictures(*document.source);
    if (licence.authors.empty()) {
        licence.authors = {is_floofs ? "The Floof authors" : "The owner of " + licence.title};
    }
    if (is_floofs) {
        licence.third_party = "Made from an avatar of Floof's, which is under the MIT licence.";
        licence.performer = Licence::Performer::kEveryone;
        licence.commerce = Licence::Commerce::kEveryone;
        licence.modification = Licence::Modification::kShareable;
        licence.allows_redistribution = true;
        licence.needs_credit = false;
    } else {
        licence.performer = Licence::Performer::kAuthor;
        licence.commerce = Licence::Commerce::kEveryone;
        licence.modification = Licence::Modification::kPrivate;
        licence.needs_credit = false;
    }
    return licence;
}

void note_vrm_gaps(const Rig& rig, const Character& character, std::vector<std::string>& notes) {
    for (const auto& [preset, action] : {std::pair("blink", "blink"), {"aa", "talk"}}) {
        if (index_named(rig.expressions, preset) < 0) {
            notes.push_back(fmt::format("The VRM cannot {}, as no morph of the model does that.", action));
        }
    }
    if (std::ranges::any_of(character.parts, &OutfitPart::hidden)) {
        notes.emplace_back("A VRM cannot hide a part, so other programs show the parts that start hidden.");
    }
}

}  // namespace

VrmAvatar make_vrm_avatar(const Document& document, std::vector<std::string>& notes) {
    VrmAvatar vrm{*document.avatar};
    Avatar& avatar = vrm.avatar;
    avatar.name = avatar_name(document);
    const Character character = document.character ? *document.character : default_character(avatar);
    avatar.rig = tuned_rig(avatar, character);
    avatar.rig.human_bones = vrm_human_bones(avatar);
    turn_to_the_front(avatar);  // An older folder or export may face away, which a VRM must not.
    avatar.licence = vrm_licence(document, notes);
    make_vrm_expressions(character, avatar);
    vrm.own_rest = put_in_t_pose(avatar, notes);
    make_vrm_springs(avatar);
    note_vrm_gaps(avatar.rig, character, notes);
    return vrm;
}

}  // namespace floof
