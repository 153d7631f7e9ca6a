#pragma once

#include <filesystem>
#include <string_view>

#include "import/import_preset.h"

namespace floof {

/// Reads lilToon's fur from the text of a Unity material or a lilToon preset. Its masks are looked for round `file`.
ImportedPreset import_liltoon(std::string_view text, const std::filesystem::path& file);

}  // namespace floof
