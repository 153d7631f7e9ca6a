#include "os/folders.h"

#include <random>
#include <sstream>

#include "os/environment.h"
#include "os/utf8.h"
#include "os/windows/known_folder.h"
#include "os/windows/user_only.h"

namespace floof::os {
namespace fs = std::filesystem;
namespace {

/// The same variables as on Linux move a folder, as for a copy of Floof on a memory stick.
fs::path folder_named_by(const char* variable, const KNOWNFOLDERID& otherwise) {
    const std::string value = environment(variable);
    return value.empty() ? known_folder(otherwise) : to_path(value);
}

}  // namespace

fs::path user_folder(UserFolder folder) {
    switch (folder) {
        case UserFolder::kHome:
            break;
        case UserFolder::kPictures:
            return known_folder(FOLDERID_Pictures);
        case UserFolder::kVideos:
            return known_folder(FOLDERID_Videos);
        case UserFolder::kCache:
            return folder_named_by("XDG_CACHE_HOME", FOLDERID_LocalAppData);
        case UserFolder::kConfig:
            return folder_named_by("XDG_CONFIG_HOME", FOLDERID_RoamingAppData);
        case UserFolder::kData:
            return folder_named_by("XDG_DATA_HOME", FOLDERID_Documents);
        case UserFolder::kLocalData:
            return folder_named_by("XDG_DATA_HOME", FOLDERID_LocalAppData);
        case UserFolder::kState:
            return folder_named_by("XDG_STATE_HOME", FOLDERID_LocalAppData);
    }
    return known_folder(FOLDERID_Profile);
}

std::vector<fs::path> drives() {
    std::vector<fs::path> roots;
    const DWORD present = GetLogicalDrives();
    for (wchar_t letter = L'A'; letter <= L'Z'; ++letter) {
        if (((present >> (letter - L'A')) & 1U) != 0) {
            roots.emplace_back(letter + std::wstring(L":\\"));
        }
    }
    return roots;
}

fs::path program_path() {
    constexpr DWORD kLongestPath = 32768;
    std::wstring path(kLongestPath, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), kLongestPath));
    return path;
}

std::optional<fs::path> find_program(std::string_view name) {
    // Programs that come with Floof lie beside it. Unlike Windows' own search, this leaves out the current folder.
    std::istringstream folders(environment("PATH"));
    std::string folder = to_utf8(program_path().parent_path());
    do {
        std::erase(folder, '"');
        fs::path program = to_path(folder) / to_path(std::string(name) + ".exe");
        if (std::error_code ignored; program.is_absolute() && fs::is_regular_file(program, ignored)) {
            return program;
        }
    } while (std::getline(folders, folder, ';'));
    return std::nullopt;
}

fs::path make_unique_folder(const fs::path& prefix, std::error_code& error) {
    constexpr std::wstring_view kLetters = L"abcdefghijklmnopqrstuvwxyz0123456789";
    std::random_device random;
    UserOnly user_only;
    for (int attempt = 0; attempt < 100; ++attempt) {
        std::wstring folder = prefix.native();
        for (int letter = 0; letter < 6; ++letter) {
            folder += kLetters[random() % kLetters.size()];
        }
        const std::wstring name = extended_path(folder);
        error = CreateDirectoryW(name.c_str(), user_only.attributes()) != FALSE ? std::error_code() : windows_error();
        if (error != std::errc::file_exists) {
            return error ? L"" : folder;
        }
    }
    return {};
}

}  // namespace floof::os
