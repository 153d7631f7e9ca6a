#pragma once

#include <filesystem>
#include <string>

#include "os/environment.h"
#include "os/utf8.h"

namespace floof::test {

/// Floof takes an empty variable for one that is not set.
inline void set_variable(const char* name, const std::filesystem::path& value) {
    os::set_environment(name, os::to_utf8(value), os::IfSet::kReplace);
}

/// Sets an environment variable for as long as it lives.
class ScopedVariable {
public:
    ScopedVariable(const char* name, const std::filesystem::path& value) : name_(name), old_(os::environment(name)) {
        set_variable(name, value);
    }
    ~ScopedVariable() { os::set_environment(name_, old_, os::IfSet::kReplace); }

private:
    const char* name_;
    std::string old_;
};

}  // namespace floof::test
