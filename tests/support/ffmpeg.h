#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/folders.h"

namespace floof::test {

/// What a program prints. The test fails if the program does, or if it complains.
std::string output_of(std::vector<std::string> command);

/// Runs ffmpeg in `folder`, and gives what it prints. Quotes of either kind keep a word together.
std::string run_ffmpeg(const ScratchFolder& folder, std::string_view arguments);

}  // namespace floof::test
