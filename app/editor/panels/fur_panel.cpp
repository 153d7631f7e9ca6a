#include "editor/panels/panel.h"
#include "editor/panels/shared_rows.h"

namespace floof {
namespace {

class FurPanel final : public Panel {
public:
    void draw(Editor& editor) override {
        if (begin_surface_editing(editor)) {
            draw_groups(shell_parameters(), std::not_fn(is_mask_group),
                        [&](const Parameter<ShellParams>& parameter) { shell_row(editor, parameter); });
        }
    }
};

}  // namespace

std::unique_ptr<Panel> make_fur_panel() {
    return std::make_unique<FurPanel>();
}

}  // namespace floof
