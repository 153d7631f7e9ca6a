#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace floof {

/// The lower-case words of a name from a model file, which may be parted by punctuation, capitals or digits:
/// "mixamorig:LeftUpLeg.001" gives mixamorig, left, up, leg, 001. A lone "l" or "r" is spelled out.
std::vector<std::string> name_words(std::string_view name);

bool is_number(std::string_view word);

}  // namespace floof
