#pragma once

#include <filesystem>

namespace floof {

/// Whether an MP4, Matroska or AVI file is shorter than its own headers say. False for other formats, which do not say.
bool is_cut_short(const std::filesystem::path& clip);

/// Whether an MPEG program stream stops in the middle of a packet. One that is cut between packets looks whole.
bool ends_within_a_packet(const std::filesystem::path& clip);

}  // namespace floof
