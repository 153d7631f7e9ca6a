#include "editor/paint/texture_rows.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/file_names.h"
#include "core/output_guard.h"
#include "core/text.h"
#include "document/avatar_name.h"
#include "document/painted_document.h"
#include "document/texture_export.h"
#include "editor/ui/unavailable.h"
#include "editor/ui/widgets.h"
#include "os/utf8.h"
#include "studio/files/save_checks.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

/// The avatar may be reloaded while a dialog is open.
const Document& document_of(const Editor& editor, const PaintCanvas& canvas) {
    if (editor.document().current().avatar != canvas.avatar()) {
        fail("The avatar changed while you were choosing a file; try again.");
    }
    return editor.document().current();
}

void ask_to_export_texture(Editor& editor, const std::shared_ptr<const PaintCanvas>& canvas, std::size_t plan) {
    const auto write = [&editor, canvas, plan](const fs::path& file) {
        const auto go_ahead = [&editor, canvas, plan, file] {
            editor.linked_textures.export_to(document_of(editor, *canvas), canvas, plan, file);
        };
        const fs::path uvs = uv_file_beside(file);
        refuse_to_replace_input(uvs, files_in_use(editor.session));
        if (has_been_painted_on(uvs)) {
            editor.question.ask("Replace this picture too?",
                                fmt::format("The UV layout goes in {}, which is not as Floof exported it.",
                                            os::to_utf8(uvs.filename())),
                                {{"Replace", go_ahead}});
        } else {
            go_ahead();
        }
    };
    const std::string& surface = canvas->plans()[plan].blank.surfaces.front();
    editor.files.ask(
        {.title = "Export the colour texture, with its UV layout beside it",
         .extensions = {".png"},
         .save_name = safe_file_name(fmt::format("{} {}.png", avatar_name(editor.document().current()), surface)),
         .on_chosen = write});
}

void ask_to_follow_picture(Editor& editor, const std::shared_ptr<const PaintCanvas>& canvas, std::size_t plan) {
    editor.files.ask({.title = "Follow a colour texture that was exported earlier",
                      .extensions = {".png"},
                      .on_chosen = [&editor, canvas, plan](const fs::path& file) {
                          editor.linked_textures.follow(document_of(editor, *canvas), canvas, plan, file);
                      }});
}

void draw_link(Editor& editor, const PaintSheet& linked) {
    PaintSheet sheet = linked;
    if (editor.linked_textures.leaves_alone(sheet.link.file)) {
        hint(fmt::format("{} is on another computer. Choose it again to follow it.", os::to_utf8(sheet.link.file)));
    } else {
        value_row("Following", os::to_utf8(sheet.link.file.filename()), os::to_utf8(sheet.link.file));
    }
    if (editor.controls.button("paint.unlink", "Stop following", {-FLT_MIN, 0})) {
        sheet.link = {};
        editor.edit("Stop following", [&](Document& document) {
            Paint paint = paint_of(document);
            paint.put(sheet);
            set_paint(document, paint);
        });
    }
    tooltip("Keeps what has been painted, and no longer looks at the file.");
}

}  // namespace

void TextureRows::draw(Editor& editor, const std::shared_ptr<const PaintCanvas>& canvas) {
    if (canvas_.lock() != canvas) {
        canvas_ = canvas;
        plan_ = main_plan(*canvas);
    }
    std::vector<std::string> names;
    for (const PaintCanvas::Plan& plan : canvas->plans()) {
        names.push_back(join(plan.blank.surfaces));
    }
    if (names.size() > 1) {
        row_label("Texture of", "Surfaces that share a texture are exported together.");
        plan_ = picker("##texture", names[plan_], names).value_or(plan_);
        editor.controls.name("paint.texture");
    }
    {
        const Unavailable why(editor.linked_textures.busy(), "Floof is still writing or reading a texture.");
        const float width = shared_width(2);
        if (editor.controls.button("paint.export", "Export texture…", {width, 0})) {
            ask_to_export_texture(editor, canvas, plan_);
        }
        tooltip(
            "Writes the colours as a PNG, and their UV layout as a clear PNG to lay over it. Whenever you save the "
            "first in another program, the avatar follows.");
        ImGui::SameLine();
        if (editor.controls.button("paint.follow", "Follow a file…", {width, 0})) {
            ask_to_follow_picture(editor, canvas, plan_);
        }
        tooltip("Takes in a texture that you exported earlier, or saved under another name, and follows it.");
    }
    if (const PaintSheet* sheet = canvas->find_sheet(plan_, paint_of(editor.document().current()));
        sheet != nullptr && sheet->link.png) {
        draw_link(editor, *sheet);
    }
}

}  // namespace floof
