#include "editor/ui/file_dialog.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/files.h"
#include "core/output_guard.h"
#include "core/paths.h"
#include "core/text.h"
#include "editor/ui/theme.h"
#include "editor/ui/widgets.h"
#include "os/folders.h"
#include "os/utf8.h"
#include "studio/files/preset_library.h"
#include "studio/files/save_checks.h"

namespace floof {
namespace fs = std::filesystem;

void FileDialog::ask(FileRequest request) {
    request_ = std::move(request);
    const fs::path& last = last_folders_[request_->title];
    enter(!request_->start.empty() ? request_->start : !last.empty() ? last : ".");
    set_name(request_->save_name.value_or(""));
    focus_name_ = true;
    show_system_dialog();
}

std::function<void()> FileDialog::draw(ControlMap& controls, Session& session) {
    if (!open() ||
        !begin_dialog("files", request_->title, system_dialog_ ? ImVec2(em(24), 0) : ImVec2(em(40), em(28)))) {
        return nullptr;
    }
    std::function<void()> action;
    if (const std::optional<Choice> file =
            system_dialog_ ? draw_system_dialog(session) : draw_own_dialog(controls, session)) {
        if (!file->empty()) {
            last_folders_[request_->title] = file->parent_path();
            action = [chosen = *file, on_chosen = request_->on_chosen] { on_chosen(chosen); };
        }
        request_.reset();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    return action;
}

/// It cannot offer files and folders at once, so an avatar folder is chosen by its avatar.json.
void FileDialog::show_system_dialog() {
    if (request_->avatar_folders && request_->save_name) {
        return;  // Given the name of a folder that is there, it would enter it, and save one avatar inside another.
    }
    SystemFileRequest asked{.title = request_->title, .folder = folder_, .save_name = request_->save_name};
    for (const std::string& extension : request_->extensions) {
        asked.patterns.push_back("*" + extension);
    }
    if (request_->avatar_folders) {
        asked.patterns.emplace_back("avatar.json");
    }
    system_dialog_ = SystemFileDialog::show(std::move(asked));
}

std::optional<FileDialog::Choice> FileDialog::draw_system_dialog(Session& session) {
    hint("Choose the file in the other window.");
    const std::optional<SystemFileDialog::Answer> answer = system_dialog_->answer();
    if (!answer) {
        return std::nullopt;
    }
    system_dialog_.reset();
    if (answer->file.empty()) {
        return answer->has_failed ? std::nullopt : std::optional(Choice());
    }
    const bool names_its_folder = request_->avatar_folders && answer->file.filename() == "avatar.json";
    const fs::path file = names_its_folder ? answer->file.parent_path() : answer->file;
    enter(file.parent_path());
    set_name(os::to_utf8(file.filename()));
    return accept(session);
}

std::optional<FileDialog::Choice> FileDialog::draw_own_dialog(ControlMap& controls, Session& session) {
    draw_places();
    const std::string note = !problem_.empty() ? problem_
                             : request_->extensions.empty()
                                 ? "The folder gets a copy of the model, with its fur, groom and character."
                                 : join(request_->extensions, "  ");
    const float note_height = ImGui::CalcTextSize(note.c_str(), nullptr, false, ImGui::GetContentRegionAvail().x).y;
    bool accepted = draw_entries(ImGui::GetFrameHeightWithSpacing() + note_height + ImGui::GetStyle().ItemSpacing.y);

    const ImVec2 button(em(5.5F), 0);
    if (std::exchange(focus_name_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-2 * (button.x + ImGui::GetStyle().ItemSpacing.x));
    accepted |= ImGui::InputTextWithHint("##name", "A name, or a whole path", name_.data(), name_.size(),
                                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    controls.name("file.name");
    if (ImGui::IsItemEdited()) {
        about_to_replace_.clear();
        problem_.clear();
    }
    ImGui::SameLine();
    accepted |= accent_button(!request_->save_name ? "Open" : about_to_replace_.empty() ? "Save" : "Replace", button);
    controls.name("file.accept");
    ImGui::SameLine();
    const bool cancelled = ImGui::Button("Cancel", button) || key_pressed(ImGuiKey_Escape);
    paragraph(note, problem_.empty() ? theme::kMuted : theme::kWarning);
    controls.name(problem_.empty() ? "file.hint" : about_to_replace_.empty() ? "file.problem" : "file.warning");

    return accepted ? accept(session) : cancelled ? std::optional(Choice()) : std::nullopt;
}

bool FileDialog::is_avatar_folder(const fs::path& path) const {
    std::error_code ignored;
    return request_->avatar_folders && fs::exists(path / "avatar.json", ignored);
}

void FileDialog::enter(const fs::path& folder) {
    folder_ = resolved_path(folder);
    entries_.clear();
    about_to_replace_.clear();
    std::error_code error;
    for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::string name = os::to_utf8(entry->path().filename());
        std::error_code ignored;
        const bool is_file = !entry->is_directory(ignored);
        if (!is_file && !name.starts_with('.') && is_avatar_folder(entry->path())) {
            entries_.push_back({true, to_lower(name), name, true});
        } else if (!name.starts_with('.') &&
                   (!is_file || std::ranges::count(request_->extensions, lower_extension(os::to_path(name))) > 0)) {
            entries_.push_back({is_file, to_lower(name), name});
        }
    }
    std::ranges::sort(entries_);
    // A save makes the folder that it needs.
    problem_ = error && error != std::errc::no_such_file_or_directory ? "Cannot list it: " + error.message() : "";
}

void FileDialog::set_name(const std::string& name) {
    name_.fill(0);
    name.copy(name_.data(), name_.size() - 1);
    about_to_replace_.clear();
}

void FileDialog::draw_places() {
    const std::array<std::pair<const char*, fs::path>, 5> places = {{{"Up", folder_.parent_path()},
                                                                     {"Home", os::user_folder(os::UserFolder::kHome)},
                                                                     {"My avatars", user_avatars_dir()},
                                                                     {"My presets", user_presets_dir()},
                                                                     {"Floof", data_dir()}}};
    for (const auto& [label, folder] : places) {
        if (ImGui::Button(label)) {
            enter(folder);
        }
        ImGui::SameLine();
    }
    ImGui::NewLine();
    for (const fs::path& drive : os::drives()) {
        if (ImGui::Button(os::to_utf8(drive.root_name()).c_str())) {
            enter(drive);
        }
        ImGui::SameLine();
    }
    hint(folder_.string());
}

/// True if a file was double-clicked.
bool FileDialog::draw_entries(float height_below) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::kStage);
    ImGui::BeginChild("entries", {0, -height_below}, true);
    std::optional<Entry> clicked;
    bool twice = false;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries_.size()));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const Entry& entry = entries_[index];
            ImGui::PushID(index);
            const bool released = list_item(entry.name, entry.name == name_.data(),
                                            entry.is_avatar ? "avatar"
                                            : entry.is_file ? ""
                                                            : "folder");
            const bool again = entry.name == name_.data() && ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0);
            // A folder opens at the first click, and a second would land on whatever is inside it.
            if ((released && ImGui::GetIO().MouseClickedLastCount[0] == 1) || again) {
                clicked = entry;
                twice = again;
            }
            ImGui::PopID();
        }
    }
    if (entries_.empty()) {
        hint("Nothing of this kind is here.");
    }
    if (clicked && clicked->is_file) {
        set_name(clicked->name);
    } else if (clicked) {
        enter(folder_ / os::to_path(clicked->name));
        ImGui::SetScrollY(0);
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
    return twice && clicked->is_file;
}

/// Gives the file that the name means, unless the user has more to do.
std::optional<fs::path> FileDialog::accept(Session& session) {
    focus_name_ = true;
    const std::string name(trim(name_.data()));
    fs::path file = name.starts_with("~/") ? os::user_folder(os::UserFolder::kHome) / os::to_path(name.substr(2))
                                           : folder_ / os::to_path(name);
    std::error_code ignored;
    if (!fs::exists(file.parent_path(), ignored)) {
        file = resolved_path(file);  // A save would make the missing folder, and ".." could lead from it to any file.
    }
    // A final slash asks to look inside.
    const bool is_choice =
        file.has_filename() && name != ".." && name != "." &&
        (is_avatar_folder(file) || (request_->avatar_folders && request_->save_name && fs::is_empty(file, ignored)));
    if (name.empty() || (fs::is_directory(file, ignored) && !is_choice)) {
        enter(file);
        set_name(request_->save_name.value_or(""));
        return std::nullopt;
    }
    if (request_->save_name && !request_->extensions.empty() &&
        std::ranges::count(request_->extensions, lower_extension(file)) == 0) {
        file += os::to_path(request_->extensions.front());
    }
    const bool exists = fs::exists(file, ignored);
    if (!request_->save_name && !exists) {
        problem_ = fmt::format("There is no {} there.", file.filename().string());
        return std::nullopt;
    }
    const auto is_this_file = [&](const fs::path& input) { return is_same_file(input, file); };
    if (request_->save_name && (is_in_use(session, file) || std::ranges::any_of(request_->inputs, is_this_file))) {
        problem_ =
            fmt::format("Floof is using {}, so it cannot be replaced. Choose another name.", file.filename().string());
        about_to_replace_.clear();
        return std::nullopt;
    }
    if (request_->save_name && exists && !fs::is_empty(file, ignored) &&
        std::exchange(about_to_replace_, file) != file) {
        const std::string warning = replace_warning(file);
        problem_ =
            (warning.empty() ? file.filename().string() + " exists." : warning) + " Choose Replace, or another name.";
        return std::nullopt;
    }
    return file;
}

}  // namespace floof
