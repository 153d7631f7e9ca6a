#include "core/key_chord.h"

#include <fmt/core.h>

#include <map>

#include "core/text.h"

namespace floof {
namespace {

std::map<std::uint32_t, std::string> make_key_names() {
    std::map<std::uint32_t, std::string> names = {
        {' ', "Space"},         {'\'', "Quote"},     {',', "Comma"},        {'-', "Minus"},
        {'.', "Period"},        {'/', "Slash"},      {';', "Semicolon"},    {'=', "Equals"},
        {'[', "LeftBracket"},   {'\\', "Backslash"}, {']', "RightBracket"}, {'`', "Backtick"},
        {0xff08, "Backspace"},  {0xff09, "Tab"},     {0xff0d, "Enter"},     {0xff13, "Pause"},
        {0xff14, "ScrollLock"}, {0xff1b, "Escape"},  {0xff50, "Home"},      {0xff51, "Left"},
        {0xff52, "Up"},         {0xff53, "Right"},   {0xff54, "Down"},      {0xff55, "PageUp"},
        {0xff56, "PageDown"},   {0xff57, "End"},     {0xff63, "Insert"},    {0xff8d, "NumEnter"},
        {0xffaa, "NumTimes"},   {0xffab, "NumPlus"}, {0xffad, "NumMinus"},  {0xffae, "NumPeriod"},
        {0xffaf, "NumSlash"},   {0xffff, "Delete"}};
    for (std::uint32_t digit = 0; digit < 10; ++digit) {
        names['0' + digit] = std::to_string(digit);
        names[0xffb0 + digit] = fmt::format("Num{}", digit);
    }
    for (std::uint32_t letter = 0; letter < 26; ++letter) {
        names['a' + letter] = std::string(1, static_cast<char>('A' + letter));
    }
    for (std::uint32_t function = 0; function < 24; ++function) {
        names[0xffbe + function] = fmt::format("F{}", function + 1);
    }
    return names;
}

const std::map<std::uint32_t, std::string>& key_names() {
    static const std::map<std::uint32_t, std::string> names = make_key_names();
    return names;
}

}  // namespace

std::string chord_text(const Modifiers& modifiers, std::string_view key) {
    return fmt::format("{}{}{}{}{}", modifiers.ctrl ? "Ctrl+" : "", modifiers.alt ? "Alt+" : "",
                       modifiers.shift ? "Shift+" : "", modifiers.super ? "Super+" : "", key);
}

std::optional<std::string> canonical_chord(std::string_view typed) {
    const std::string lower = to_lower(typed);
    std::vector<std::string_view> words = split(lower, '+');
    const std::string_view key = trim(words.back());
    words.pop_back();
    Modifiers modifiers;
    const std::map<std::string_view, bool*> switches = {{"ctrl", &modifiers.ctrl},
                                                        {"control", &modifiers.ctrl},
                                                        {"alt", &modifiers.alt},
                                                        {"shift", &modifiers.shift},
                                                        {"super", &modifiers.super}};
    for (const std::string_view word : words) {
        if (!switches.contains(trim(word))) {
            return std::nullopt;
        }
        *switches.at(trim(word)) = true;
    }
    for (const auto& [symbol, name] : key_names()) {
        if (to_lower(name) == key) {
            return chord_text(modifiers, name);
        }
    }
    return std::nullopt;
}

std::string key_name(std::uint32_t symbol) {
    const auto name = key_names().find(symbol);
    return name == key_names().end() ? "" : name->second;
}

}  // namespace floof
