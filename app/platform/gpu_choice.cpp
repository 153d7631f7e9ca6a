#include "platform/gpu_choice.h"

#include <algorithm>
#include <array>

#include "core/error.h"
#include "core/text.h"

// Each system's gl_driver.cpp has the functions that ask the driver.
namespace floof {

std::size_t find_gpu(const std::vector<std::string>& names, std::string_view wanted) {
    if (const auto number = parse_integer<std::size_t>(wanted, 10); number && *number >= 1 && *number <= names.size()) {
        return *number - 1;
    }
    if (const auto exact = std::ranges::find(names, wanted); exact != names.end()) {
        return exact - names.begin();
    }
    // One digit is a number that is out of range, and not a part of a model's name.
    const auto matches = [&](const std::string& name) {
        return wanted.size() > 1 && to_lower(name).find(to_lower(wanted)) != std::string::npos;
    };
    const auto count = std::ranges::count_if(names, matches);
    if (count != 1) {
        std::vector<std::string> numbered;
        numbered.reserve(names.size());
        for (const std::string& name : names) {
            numbered.push_back(fmt::format("{} for {}", numbered.size() + 1, name));
        }
        fail(R"({} graphics card matches "{}"; {})", count == 0 ? "no" : "more than one", wanted,
             names.empty() ? "the driver lists none" : "give " + join(numbered, ", or "));
    }
    return std::ranges::find_if(names, matches) - names.begin();
}

bool asks_for_software(std::string_view value) {
    constexpr std::array<std::string_view, 5> kOn = {"1", "true", "t", "yes", "y"};
    return std::ranges::count(kOn, to_lower(value)) > 0;
}

}  // namespace floof
