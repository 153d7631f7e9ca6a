#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "document/document.h"

namespace floof {

bool was_opened_from(const Document& document, const std::filesystem::path& folder);

/// The avatar in a folder that a command is about to write; none if there is none. One that cannot be opened needs
/// --force, and then counts as none. Throws Error.
std::optional<Document> open_avatar_in_the_way(const std::filesystem::path& folder);

/// The avatar in `folder`, if that is an earlier save of the same model, so that a command which writes the folder
/// again can keep its tuning. Nothing if the folder holds no avatar, or is where `given` was opened from.
///
/// Anything else there needs --force, and else is an Error. A changed model of the same file name then still counts as
/// the same one.
std::optional<Document> find_earlier_save(const Document& given, const std::filesystem::path& folder);

/// `earlier`, with the model of `given` if that has changed, or has gained a linked file and lost nothing. Surfaces are
/// matched by name.
Document with_tuning_of(const Document& earlier, const Document& given);

/// Takes back each preset of `earlier` that is a tuned copy of the one that the surface has now: it has the same file
/// name, and the original is bundled or has not been written since.
void restore_tuned_copies(const Document& earlier, Document& document);

/// Copies the groom and the presets of `earlier` that `next` no longer has to new files in its folder, and returns
/// them.
std::vector<std::filesystem::path> back_up_replaced_work(const Document& earlier, const Document& next);

/// Likewise, the linked files that `next` lacks though its model is the same. The folder may have their last copies.
std::vector<std::filesystem::path> back_up_lost_files(const Document& earlier, const Document& next);

}  // namespace floof
