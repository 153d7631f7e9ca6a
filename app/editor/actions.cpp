#include "editor/actions.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "editor/preset_library.h"
#include "material/preset_file.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

void report_saved(Editor& editor, const std::vector<fs::path>& files) {
    editor.session.remember();
    const std::vector<std::string> names(files.begin(), files.end());
    editor.session.notices().post(Severity::kInfo,
                                  files.empty() ? "There are no changes to save." : "Saved " + join(names));
}

/// Runs `action` now, or, if it would drop unsaved fur, once the user has saved that or let it go.
void unless_it_loses_work(Editor& editor, bool loses_work, const std::function<void()>& action) {
    if (!loses_work) {
        editor.attempt(action);
        return;
    }
    const auto save_first = [&editor, action] {
        report_saved(editor, editor.document().save_all());
        action();
    };
    editor.question.ask("Save your changes?", "You have changed the fur since it was last saved.",
                        {{"Save", save_first}, {"Don't save", action}});
}

}  // namespace

void open_avatar(Editor& editor, const std::string& source) {
    unless_it_loses_work(editor, editor.document().unsaved(),
                         [&editor, source] { editor.session.open_avatar(source); });
}

void browse_for_avatar(Editor& editor) {
    editor.files.ask({.title = "Open an avatar",
                      .extensions = {".vrm", ".glb", ".gltf", ".fbx", ".obj", ".json"},
                      .on_chosen = [&editor](const fs::path& file) { open_avatar(editor, file); }});
}

void use_preset(Editor& editor, const std::string& preset) {
    const std::size_t surface = editor.session.selected_surface();
    unless_it_loses_work(editor, editor.document().unsaved(surface), [&editor, surface, preset] {
        const Material material = preset.empty() ? Material() : load_material(preset);
        editor.document().assign(surface, material);
        for (const std::string& warning : material.warnings) {
            editor.session.notices().post(Severity::kWarning, warning);
        }
    });
}

void browse_for_preset(Editor& editor) {
    editor.files.ask({.title = "Open a fur preset",
                      .extensions = {".json"},
                      .on_chosen = [&editor](const fs::path& file) { use_preset(editor, file); }});
}

void apply_preset_to_all(Editor& editor) {
    const Document& document = editor.document();
    const std::size_t selected = editor.session.selected_surface();
    const std::vector<Material>& materials = document.scene().materials;
    bool loses_work = false;
    for (std::size_t surface = 0; surface < materials.size(); ++surface) {
        loses_work |= document.unsaved(surface) && !same_coat(materials[surface], materials[selected]);
    }
    unless_it_loses_work(editor, loses_work, [&editor, selected] { editor.document().apply_to_all(selected); });
}

void save_presets(Editor& editor) {
    editor.attempt([&] { report_saved(editor, editor.document().save_all()); });
}

void save_preset_as(Editor& editor) {
    const std::size_t surface = editor.session.selected_surface();
    const fs::path& own = editor.session.selected_material().file;
    const fs::path offered = own.empty() || is_bundled(own) ? unused_user_preset("my fur") : own;
    editor.files.ask({.title = "Save the fur preset as",
                      .extensions = {".json"},
                      .start = offered.parent_path(),
                      .save_name = offered.filename(),
                      .on_chosen = [&editor, surface](const fs::path& file) {
                          editor.document().save_as(surface, file);
                          report_saved(editor, {file});
                      }});
}

void frame_view(Editor& editor, Framing framing) {
    editor.document().edit([&](Scene& scene) { scene.picture.camera = framed_camera(scene, framing); });
}

void quit(Editor& editor) {
    unless_it_loses_work(editor, editor.document().unsaved(), [&editor] { editor.quitting = true; });
}

}  // namespace floof
