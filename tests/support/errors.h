#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <string_view>

#include "core/error.h"

namespace floof::test {

/// Holds if `action` throws an Error whose message has every one of `words`.
template <typename Action>
testing::AssertionResult fails_with(const Action& action, std::initializer_list<std::string_view> words) {
    try {
        action();
    } catch (const Error& error) {
        for (const std::string_view word : words) {
            if (std::string_view(error.what()).find(word) == std::string_view::npos) {
                return testing::AssertionFailure() << "\"" << word << "\" is not in: " << error.what();
            }
        }
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "no error was raised";
}

}  // namespace floof::test
