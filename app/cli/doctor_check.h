#pragma once

#include <span>
#include <string>
#include <string_view>

namespace floof {

/// What works. A check throws Error if nothing does.
struct Finding {
    std::string summary;
    std::string advice;  ///< How it could be better.
};

struct Check {
    std::string_view name;
    std::string_view needed_for;  ///< Empty if Floof cannot run without it.
    Finding (*run)();
};

// Each system has its own of these.

Finding check_display();

/// What else it takes to use a graphics card, once it has its driver. It continues that sentence.
std::string_view graphics_card_advice();

std::span<const Check> output_checks();

}  // namespace floof
