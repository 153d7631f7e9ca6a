#include "folder/avatar_source.h"

#include <algorithm>

#include "core/file_names.h"
#include "folder/journal.h"
#include "os/utf8.h"

namespace floof {

std::filesystem::path AvatarSource::locate(std::string name) const {
    std::ranges::replace(name, '\\', '/');  // As typed on Windows.
    return committed_file(file.parent_path(), *document, linked_path(file.parent_path(), name));
}

bool AvatarSource::can_locate(std::string_view name) const {
    return !leads_to_other_computer(file.parent_path(), name);
}

}  // namespace floof
