#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace floof {

/// A file or a folder whose path may name the user, and what to call it instead.
struct PersonalPath {
    std::string path;
    std::string alias;
};

/// Every path that Floof looks in without being asked on its command line, apart from the system's own.
std::vector<PersonalPath> personal_paths();

/// Where two paths start at one place in the text, the longer is replaced.
std::string with_aliases(std::string_view text, const std::vector<PersonalPath>& paths);

/// A crash note with the folder taken off each program and library in its list of calls.
std::string without_module_folders(std::string_view crash_note);

}  // namespace floof
