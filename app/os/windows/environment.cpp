#include "os/environment.h"

#include <cstdlib>
#include <span>

#include "os/windows/win32.h"
// It needs windows.h first.
#include <shellapi.h>

namespace floof::os {

/// What main() is given is in the user's code page, which lacks most scripts.
std::vector<std::string> command_line(int /*argc*/, char** /*argv*/) {
    int count = 0;
    const LocalMemory<wchar_t**> wide(CommandLineToArgvW(GetCommandLineW(), &count));
    std::vector<std::string> words;
    words.reserve(count);
    for (const wchar_t* word : std::span(wide.get(), count)) {
        words.push_back(narrow(word));
    }
    return words;
}

std::string environment(const char* name) {
    const std::wstring wide_name = widen(name);
    std::wstring value(GetEnvironmentVariableW(wide_name.c_str(), nullptr, 0), L'\0');
    const std::size_t length = GetEnvironmentVariableW(wide_name.c_str(), value.data(), value.size());
    return narrow(std::wstring_view(value).substr(0, length));
}

void set_environment(const char* name, const std::string& value, IfSet if_set) {
    if (if_set == IfSet::kReplace || environment(name).empty()) {
        _wputenv_s(widen(name).c_str(), widen(value).c_str());  // It sets the C library's copy as well.
    }
}

}  // namespace floof::os
