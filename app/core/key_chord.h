#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace floof {

struct Modifiers {
    bool ctrl = false;
    bool alt = false;
    bool shift = false;
    bool super = false;
};

/// The one spelling of a key with its modifiers, such as "Ctrl+Alt+1".
std::string chord_text(const Modifiers& modifiers, std::string_view key);

/// That spelling, for a chord typed in any case and order; nothing if it is no chord.
std::optional<std::string> canonical_chord(std::string_view typed);

/// The name of the key with this X11 symbol, such as "A", "F5" or "Num1"; empty if it cannot be a hotkey.
std::string key_name(std::uint32_t symbol);

}  // namespace floof
