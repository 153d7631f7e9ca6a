#pragma once

#include <filesystem>

namespace floof {

/// Whether an MP4, Matroska or AVI file is shorter than its own headers say. False for other formats, which do not say.
bool is_cut_short(const std::filesystem::path& clip);

}  // namespace floof
