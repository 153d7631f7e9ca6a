#include "os/windows/command_text.h"

#include <map>

#include "os/windows/win32.h"

namespace floof::os {
namespace {

/// Backslashes are special only before a quote, where each must be doubled.
std::wstring quoted_word(const std::wstring& word) {
    if (!word.empty() && word.find_first_of(L" \t\n\v\"*?") == std::wstring::npos) {
        return word;
    }
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : word) {
        text.append(letter == L'"' ? backslashes + 1 : 0, L'\\');
        text += letter;
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
    }
    return text.append(backslashes, L'\\') + L'"';
}

/// Names ignore case, and may start with an equals sign.
std::wstring variable_key(const std::wstring& entry) {
    std::wstring name = entry.substr(0, entry.find(L'=', 1));
    CharUpperBuffW(name.data(), name.size());
    return name;
}

}  // namespace

std::wstring command_line_text(const std::vector<std::string>& words) {
    std::wstring line;
    for (const std::string& word : words) {
        line += (line.empty() ? L"" : L" ") + quoted_word(widen(word));
    }
    return line;
}

std::wstring environment_block(const std::vector<std::string>& overrides) {
    std::map<std::wstring, std::wstring> sorted;
    const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> ours(GetEnvironmentStringsW(),
                                                                            FreeEnvironmentStringsW);
    for (const wchar_t* entry = ours.get(); entry != nullptr && *entry != L'\0'; entry += wcslen(entry) + 1) {
        sorted[variable_key(entry)] = entry;
    }
    for (const std::string& entry : overrides) {
        sorted[variable_key(widen(entry))] = widen(entry);
    }
    std::wstring block;
    for (const auto& [key, entry] : sorted) {
        block += entry + L'\0';
    }
    return block + L'\0';
}

}  // namespace floof::os
