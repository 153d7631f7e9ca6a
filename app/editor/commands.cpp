#include "editor/commands.h"

#include <array>

#include "editor/actions.h"
#include "editor/guide.h"
#include "editor/help.h"
#include "editor/maker/maker_actions.h"
#include "editor/panels/avatar_notes.h"

namespace floof {
namespace {

bool can_undo(Editor& editor) {
    return !editor.document().history().undo_label().empty();
}

bool can_redo(Editor& editor) {
    return !editor.document().history().redo_label().empty();
}

bool has_unsaved_work(Editor& editor) {
    return editor.document().unsaved();
}

bool has_fur(Editor& editor) {
    return !is_bare(editor.selection().material());
}

bool is_model(Editor& editor) {
    return !editor.document().current().avatar->drawing;
}

bool can_calibrate(Editor& editor) {
    return editor.session.tracking.why_no_calibration().empty();
}

void redo(Editor& editor) {
    editor.document().redo();
}

void toggle_comparison(Editor& editor) {
    editor.session.comparison.shown = !editor.session.comparison.shown;
}

constexpr const char* kNeedsFur = "The selected surface has no fur.";

constexpr auto kCommands = std::to_array<EditorCommand>({
    {"File", "Make a fursona", "Ctrl+N", make_fursona},
    {"File", "Avatar library", "Ctrl+L", [](Editor& editor) { editor.front_tab = "Avatars"; }},
    {"File", "Open avatar…", "Ctrl+Shift+O", browse_for_avatar},
    {"File", "Open preset…", "Ctrl+O", browse_for_preset},
    {"File", "Open recent"},
    {"File", nullptr},
    {"File", "Save", "Ctrl+S", [](Editor& editor) { save(editor); }},
    {"File", "Save avatar as…", "Ctrl+Alt+S", [](Editor& editor) { save_avatar_as(editor); }},
    {"File", "Save preset as…", "Ctrl+Shift+S", save_preset_as, has_fur, kNeedsFur},
    {"File", "Revert to saved", "", revert, has_unsaved_work, "Nothing has changed since it was saved."},
    {"File", nullptr},
    {"File", "Import lilToon fur…", "Ctrl+I", browse_for_foreign_fur},
    {"File", "Export VRM…", "", [](Editor& editor) { export_after_terms(editor, export_vrm); }, is_model,
     "A drawing has no model to export."},
    {"File", "Export GLB…", "Ctrl+E", [](Editor& editor) { export_after_terms(editor, export_glb); }, is_model,
     "A drawing has no model to export."},
    {"File", "Export mask…", "", export_mask, [](Editor& editor) { return is_model(editor) && has_fur(editor); },
     "Select a surface of a 3D model that has fur."},
    {"File", "Pack a mask…", "", [](Editor& editor) { editor.pack_dialog.open = true; }},
    {"File", "Unpack a mask…", "", browse_to_unpack_mask},
    {"File", nullptr},
    {"File", "Quit", "Ctrl+Q", quit},
    {"Edit", "Undo", "Ctrl+Z", [](Editor& editor) { editor.document().undo(); }, can_undo, "There is nothing to undo."},
    {"Edit", "Redo", "Ctrl+Shift+Z", redo, can_redo, "There is nothing to redo."},
    {nullptr, "Redo", "Ctrl+Y", redo, can_redo},
    {"Edit", nullptr},
    {"Edit", "Browse presets", "Ctrl+P", [](Editor& editor) { editor.front_tab = "Presets"; }},
    {"Edit", "Apply fur to all surfaces", "", [](Editor& editor) { editor.selection().apply_to_all(); }, has_fur,
     kNeedsFur},
    {"Edit", "Make surface bare", "", [](Editor& editor) { editor.selection().use_preset(""); }, has_fur, kNeedsFur},
    {"View", "Head", "1", [](Editor& editor) { frame_view(editor, Framing::kHead); }},
    {"View", "Bust", "2", [](Editor& editor) { frame_view(editor, Framing::kBust); }},
    {"View", "Full", "3", [](Editor& editor) { frame_view(editor, Framing::kFull); }},
    {"View", nullptr},
    {"View", "Place the avatar", "Ctrl+M", [](Editor& editor) { editor.placing = !editor.placing; }},
    {"View", "Compare A/B", "Ctrl+B", toggle_comparison},
    {nullptr, "Compare A/B", "\\", toggle_comparison},
    {"View", "Keep this as A", "Ctrl+Shift+B",
     [](Editor& editor) { editor.session.comparison.kept = editor.document().current(); }},
    {"Tracking", "Calibrate", "Ctrl+K", [](Editor& editor) { editor.session.tracking.tracker().calibrate(); },
     can_calibrate, "Choose a camera or a tracker in the Tracking tab first."},
    {"Tracking", "Get the face model", "", [](Editor& editor) { editor.session.tracking.fetch_face_model(); }},
    {"Help", "Manual", "", open_manual},
    {"Help", "Help with this tab", "", open_tab_help},
    {"Help", "Getting started", "", start_guide},
    {"Help", "Shortcuts", "F1", [](Editor& editor) { editor.shortcuts_open = !editor.shortcuts_open; }},
    {"Help", "Write a report", "", write_report, [](Editor& editor) { return !editor.report.busy(); },
     "Floof is still writing one."},
});

}  // namespace

std::span<const EditorCommand> editor_commands() {
    return kCommands;
}

}  // namespace floof
