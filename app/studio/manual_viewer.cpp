#include "studio/manual_viewer.h"

#include <system_error>

#include "core/error.h"
#include "os/desktop.h"
#include "os/folders.h"
#include "os/utf8.h"

namespace floof {
namespace {

/// The pages that were built beside the program, or else the installed ones.
std::filesystem::path manual_dir() {
    const std::filesystem::path beside = os::program_path().parent_path();
    std::error_code ignored;
    return std::filesystem::is_directory(beside / "manual", ignored) ? beside / "manual"
                                                                     : beside.parent_path() / "share/floof/manual";
}

}  // namespace

ManualViewer::Request::Request(const std::filesystem::path& file) : page(file), opener(os::open_command(file)) {
    opener.detach();
}

void ManualViewer::open(std::string_view page) {
    const std::filesystem::path file = manual_dir() / os::to_path(fmt::format("{}.html", page));
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) {
        fail("The manual is missing: there is no {}. Install Floof again.", os::to_utf8(file));
    }
    open_file(file);
}

void ManualViewer::open_file(const std::filesystem::path& file) {
    try {
        requests_.emplace_back(file);
    } catch (const std::system_error&) {
        fail("Floof cannot start a web browser. Open {} in one yourself. On Linux, installing xdg-utils mends this.",
             os::to_utf8(file));
    }
}

void ManualViewer::poll() {
    for (auto request = requests_.begin(); request != requests_.end();) {
        const std::optional<os::Exit> exit = request->opener.wait_for({});
        if (!exit) {
            ++request;
            continue;
        }
        const std::string page = os::to_utf8(request->page);
        request = requests_.erase(request);
        if (!exit->succeeded()) {
            fail("No web browser could show the page. Install one, such as Firefox, and try again. It is {}", page);
        }
    }
}

}  // namespace floof
