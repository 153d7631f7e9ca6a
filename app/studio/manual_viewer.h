#pragma once

#include <filesystem>
#include <list>
#include <string_view>

#include "os/process.h"

namespace floof {

/// Shows pages of the manual in the user's web browser. It never waits for the browser, and never closes it.
class ManualViewer {
public:
    /// `page` is a path under docs/ without its extension, such as "guide/obs".
    /// Throws Error if the page is missing, or if the desktop has no way to open files.
    void open(std::string_view page);

    /// Any other web page on this computer. Throws Error if the desktop has no way to open files.
    void open_file(const std::filesystem::path& file);

    /// Throws Error, once, for each page that no browser took.
    void poll();

private:
    struct Request {
        explicit Request(const std::filesystem::path& file);

        std::filesystem::path page;
        os::Process opener;
    };

    std::list<Request> requests_;
};

}  // namespace floof
