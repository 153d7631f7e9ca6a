#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace floof {

struct SystemFileRequest {
    std::string title;
    std::vector<std::string> patterns;  ///< Such as "*.png".
    std::filesystem::path folder;
    std::optional<std::string> save_name;  ///< The name to offer; without one, the file must exist.
};

/// The system's own dialog for choosing a file. It stalls nothing, and closes with this object.
class SystemFileDialog {
public:
    virtual ~SystemFileDialog() = default;

    /// Over the calling thread's active window. Null if the system has none that Floof can use. It asks nothing
    /// about replacing a file.
    static std::unique_ptr<SystemFileDialog> show(SystemFileRequest request);

    struct Answer {
        std::filesystem::path file;  ///< Empty if the user has cancelled.
        bool has_failed = false;     ///< It could not be shown after all.
    };

    /// Nothing while it is open. It is given once.
    virtual std::optional<Answer> answer() = 0;
};

}  // namespace floof
