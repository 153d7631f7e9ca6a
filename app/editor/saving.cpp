#include "editor/saving.h"

#include "core/error.h"
#include "core/file_names.h"
#include "core/text.h"
#include "document/avatar_name.h"
#include "os/folders.h"
#include "os/utf8.h"
#include "studio/files/avatar_library.h"
#include "studio/files/preset_library.h"
#include "studio/settings/recent_files.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

void save_to(Editor& editor, const fs::path& folder, const std::string& name, const std::function<void()>& then) {
    try {
        editor.session.workspace.save_to(folder, name);
    } catch (const std::exception& error) {
        fail("Not saved. Your work is still here, and File > Save avatar as can put it elsewhere. {}", error.what());
    }
    const fs::path& saved = editor.document().folder();
    const bool is_mine = saved.parent_path() == resolved_path(user_avatars_dir());
    editor.session.notices.post(Severity::kInfo,
                                fmt::format("Saved {} in {}.", avatar_name(editor.document().current()),
                                            is_mine ? "My avatars" : os::to_utf8(saved)));
    if (then) {
        then();
    }
}

/// A name may have slashes in it, but one that leads from the root or from home into a folder that is there is a path.
std::optional<fs::path> typed_folder(const std::string& name) {
    const fs::path path = name.starts_with("~/") ? os::user_folder(os::UserFolder::kHome) / os::to_path(name.substr(2))
                                                 : os::to_path(name);
    const fs::path parent = (path.has_filename() ? path : path.parent_path()).parent_path();
    std::error_code ignored;
    return path.is_absolute() && parent.has_relative_path() && fs::is_directory(parent, ignored) ? std::optional(path)
                                                                                                 : std::nullopt;
}

std::string saved_preset_notice(const fs::path& file) {
    return resolved_path(file).parent_path() == resolved_path(user_presets_dir())
               ? fmt::format("Saved {}. You will find it in the Presets tab.", os::to_utf8(file.stem()))
               : "Saved " + os::to_utf8(file);
}

/// Starts beside the avatar's own files, if it has any.
void browse_to_save(Editor& editor, const std::string& name, const std::function<void()>& then) {
    const fs::path source = os::to_path(editor.document().source());
    const fs::path own = editor.document().folder().empty() ? source : editor.document().folder();
    const std::string offered = safe_file_name(name);
    const auto save_there = [&editor, name, offered, then](const fs::path& folder) {
        save_to(editor, folder, os::to_utf8(folder.filename()) == offered ? name : "", then);
    };
    editor.files.ask(
        {.title = "Save the avatar as a folder",
         .start = own.is_absolute() && !is_bundled(own) ? own.parent_path() : os::user_folder(os::UserFolder::kHome),
         .save_name = offered,
         .on_chosen = save_there,
         .avatar_folders = true});
}

}  // namespace

void save(Editor& editor, const std::function<void()>& then) {
    const fs::path folder = editor.document().folder();
    if (folder.empty()) {
        save_avatar_as(editor, then);
        return;
    }
    std::vector<std::string> changed;
    for (const fs::path& file : editor.session.workspace.unread_changes()) {
        if (const std::optional<std::string> name = name_within(folder, file)) {
            changed.push_back(*name);
        }
    }
    const auto go_ahead = [&editor, folder, then] { save_to(editor, folder, "", then); };
    if (changed.empty()) {
        editor.attempt(go_ahead);
        return;
    }
    editor.question.ask("Save over another program's changes?",
                        fmt::format("Floof has not been able to take in what was last written to {}.", join(changed)),
                        {{"Save as…", [&editor, then] { save_avatar_as(editor, then); }}, {"Save over", go_ahead}});
}

void save_avatar_as(Editor& editor, const std::function<void()>& then) {
    const auto problem_with = [](const std::string& name) -> std::string {
        const std::optional<fs::path> folder = typed_folder(name);
        if (std::error_code ignored; folder && fs::exists(*folder, ignored) && !fs::is_empty(*folder, ignored)) {
            return "There is something there already. To save over it, choose Other folder.";
        }
        return folder ? "" : avatar_name_problem(name);
    };
    const auto save_named = [&editor, then](const std::string& name) {
        const std::optional<fs::path> folder = typed_folder(name);
        save_to(editor, folder ? *folder : new_avatar_folder(name), folder ? "" : name, then);
    };
    editor.names.ask(
        {.title = "Name your avatar",
         .words = "It goes in My avatars, with its model, fur, groom and expressions. The original stays as it is.",
         .name = editor.session.workspace.suggested_name(),
         .problem_with = problem_with,
         .on_chosen = save_named,
         .on_other_folder = [&editor, then](const std::string& name) { browse_to_save(editor, name, then); }});
}

void rename_avatar(Editor& editor, const fs::path& folder) {
    editor.names.ask(
        {.title = "Rename the avatar",
         .words = "Its folder stays where it is, so everything that uses it goes on working.",
         .name = read_avatar_name(folder),
         .accept_label = "Rename",
         .problem_with = [folder](const std::string& name) { return avatar_name_problem(name, folder); },
         .on_chosen = [&editor, folder](const std::string& name) { editor.session.workspace.rename(folder, name); }});
}

void save_preset_as(Editor& editor) {
    const std::size_t surface = editor.selection().surface();
    const fs::path& own = editor.selection().material().file;
    // Save keeps the avatar's own presets. This is for one that other avatars can find.
    const fs::path& folder = editor.document().folder();
    const bool is_avatars = !folder.empty() && name_within(folder, own);
    const fs::path offered =
        own.empty() || is_bundled(own) || is_avatars ? unused_path(user_presets_dir(), "My fur", ' ', ".json") : own;
    editor.files.ask({.title = "Save the fur preset as",
                      .extensions = {".json"},
                      .start = offered.parent_path(),
                      .save_name = os::to_utf8(offered.filename()),
                      .on_chosen = [&editor, surface](const fs::path& file) {
                          editor.document().save_as(surface, file);
                          note_recent(editor.session.settings, os::to_utf8(resolved_path(file)));
                          editor.session.workspace.save_settings();
                          editor.session.notices.post(Severity::kInfo, saved_preset_notice(file));
                      }});
}

void unless_it_loses_work(Editor& editor, const std::function<void()>& action) {
    if (!editor.document().unsaved()) {
        editor.attempt(action);
        return;
    }
    editor.question.ask(
        "Save your changes?",
        fmt::format("You have changed {} since it was last saved.", avatar_name(editor.document().current())),
        {{"Save", [&editor, action] { save(editor, action); }}, {"Don't save", action}});
}

}  // namespace floof
