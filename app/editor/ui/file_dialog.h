#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "editor/ui/control_map.h"
#include "platform/system_file_dialog.h"

namespace floof {

struct Session;

struct FileRequest {
    std::string title;
    std::vector<std::string>
        extensions;               ///< Lower case, with their dots. A save gets the first if it has none of them.
    std::filesystem::path start;  ///< A folder. Without one it starts where this request last ended.
    std::optional<std::string> save_name;  ///< The name to offer; without one, the file must exist.
    std::function<void(const std::filesystem::path&)> on_chosen;
    bool avatar_folders = false;  ///< An avatar folder counts as a file, and a save names a folder.
    std::vector<std::filesystem::path>
        inputs;  ///< What the action reads, besides the files that the studio has in use.
};

/// Picks a file with the system's dialog, or else inside the window, which is also where a choice that needs a warning
/// ends up. It stalls nothing.
class FileDialog {
public:
    void ask(FileRequest request);

    bool open() const { return request_.has_value(); }

    /// Gives the request's action, bound to the file, once one is chosen. A save never gets a file that the session
    /// has in use, and gets any other that exists only after a warning.
    std::function<void()> draw(ControlMap& controls, Session& session);

private:
    struct Entry {
        bool is_file = false;
        std::string sort_key;
        std::string name;
        bool is_avatar = false;

        auto operator<=>(const Entry&) const = default;
    };

    /// Empty if the user has cancelled.
    using Choice = std::filesystem::path;

    bool is_avatar_folder(const std::filesystem::path& path) const;
    void show_system_dialog();
    std::optional<Choice> draw_system_dialog(Session& session);
    std::optional<Choice> draw_own_dialog(ControlMap& controls, Session& session);
    void enter(const std::filesystem::path& folder);
    void set_name(const std::string& name);
    void draw_places();
    bool draw_entries(float height_below);
    std::optional<std::filesystem::path> accept(Session& session);

    std::optional<FileRequest> request_;
    std::unique_ptr<SystemFileDialog> system_dialog_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::array<char, 4096> name_{};
    std::string problem_;
    std::filesystem::path about_to_replace_;
    bool focus_name_ = false;
    std::map<std::string, std::filesystem::path> last_folders_;  ///< By title.
};

}  // namespace floof
