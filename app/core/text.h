#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace floof {

/// ASCII only; other bytes pass through, so UTF-8 survives.
std::string to_lower(std::string_view text);

std::string_view trim(std::string_view text);

/// Keeps empty pieces.
std::vector<std::string_view> split(std::string_view text, char separator);

std::string join(std::span<const std::string> words, std::string_view separator = ", ");

/// A finite number that fills the whole text, in any locale.
std::optional<double> parse_number(std::string_view text);

/// The candidate with the fewest edits from `word`, ignoring case; empty if there are none.
std::string nearest_word(std::string_view word, std::span<const std::string> candidates);

}  // namespace floof
