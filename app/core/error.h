#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace floof {

/// Bad input or a failure. The message is for the user: it names the file, the place in it, the cause and the fix.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A command line that makes no sense, whatever the files hold.
class UsageError : public Error {
public:
    using Error::Error;
};

template <typename Kind = Error, typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
    throw Kind(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace floof
