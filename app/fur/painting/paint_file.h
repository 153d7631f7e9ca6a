#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "fur/painting/paint.h"

// paint.bin; docs/reference/painting.md gives its format.

namespace floof {

/// Whether the link's file is on another computer than `folder`, or has a name from another system. Such a name is
/// stored as it is, and the file is not looked at unless the user chooses it.
bool is_elsewhere(const PictureLink& link, const std::filesystem::path& folder);

/// A linked picture that lies in `folder` is named from there, so that the folder can be moved.
std::string encode_paint(const Paint& paint, const std::filesystem::path& folder);

/// Throws Error if the bytes of `file` are damaged, or are from a newer Floof.
Paint parse_paint(std::string_view bytes, const std::filesystem::path& file);
Paint load_paint(const std::filesystem::path& file);

/// Throws Error if it could not be read back.
void check_paint(const Paint& paint);

}  // namespace floof
