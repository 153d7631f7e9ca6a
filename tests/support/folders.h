#pragma once

#include <filesystem>
#include <string_view>

namespace floof::test {

/// An empty folder that is removed with this object.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

    /// Writes a file, and any folders above it, and returns its path.
    std::filesystem::path write(std::string_view name, std::string_view content) const;

private:
    std::filesystem::path path_;
};

/// The process is in this folder while the object lives.
class CurrentFolder {
public:
    explicit CurrentFolder(const std::filesystem::path& folder) { std::filesystem::current_path(folder); }
    ~CurrentFolder() {
        std::error_code ignored;
        std::filesystem::current_path(earlier_, ignored);
    }
    CurrentFolder(const CurrentFolder&) = delete;
    CurrentFolder& operator=(const CurrentFolder&) = delete;

private:
    std::filesystem::path earlier_ = std::filesystem::current_path();
};

std::filesystem::path source_dir();

/// The optional sample data beside the checkout.
std::filesystem::path shared_dir();

}  // namespace floof::test

#define FLOOF_SKIP_WITHOUT_SHARED()                                   \
    if (!std::filesystem::exists(floof::test::shared_dir() / "data")) \
    GTEST_SKIP() << "needs the sample data in ../shared"
