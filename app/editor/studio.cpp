#include "editor/studio.h"

#include <chrono>
#include <thread>

#include "core/log.h"
#include "editor/actions.h"
#include "editor/layout.h"
#include "editor/output_desk.h"
#include "editor/ui/gui.h"
#include "platform/display_loss.h"
#include "platform/stop_signal.h"
#include "platform/window.h"

namespace floof {
namespace {

void run_editor(Window& window, Editor& editor) {
    Gui gui(window);
    std::vector<PlacedPanel> panels = make_panels();
    window.show();
    // Without vertical sync, a moving pointer would otherwise redraw as fast as it can and starve the broadcast.
    const std::chrono::milliseconds shortest_frame(editor.session.renders_in_software() ? 33 : 8);
    while (!editor.quitting && !stop_requested()) {
        const auto begun = std::chrono::steady_clock::now();
        if (window.take_close_request()) {
            quit(editor);
            window.show();  // It may have a question to ask.
        }
        gui.begin_frame();
        update_panels(editor, panels);
        if (!window.minimised()) {
            draw_editor(editor, panels);
        }
        gui.end_frame();
        editor.attempt([&] { editor.controls.publish(); });
        const Document& document = editor.document();
        window.set_title(fmt::format("{}{} - Floof", document.unsaved() ? "*" : "", document.scene().avatar->name));
        editor.session.update();
        std::this_thread::sleep_until(begun + shortest_frame);
        Window::wait_for_events(gui.busy() && !window.minimised() ? 0 : 0.25);
    }
}

/// For when the studio ends with no chance to ask.
void rescue_unsaved(Session& session) {
    session.notices().attempt([&] {
        for (const std::filesystem::path& file : session.document().rescue()) {
            log_info(fmt::format("your unsaved fur is in {}", file.string()));
        }
    });
}

}  // namespace

void open_studio(const StudioOptions& options) {
    Window window("Floof", {1440, 860}, {900, 540});
    PictureFeed feed;
    std::vector<std::unique_ptr<FrameSink>> sinks;
    sinks.push_back(feed.make_sink(Window::wake));
    Session session(options, std::move(sinks));
    Editor editor{session, feed};
    editor.shared<OutputDesk>().open(session, options.outputs);
    catch_stop_signals();
    const DisplayLossGuard guard([&] { rescue_unsaved(session); });
    try {
        run_editor(window, editor);
    } catch (...) {
        rescue_unsaved(session);
        throw;
    }
    if (!editor.quitting) {
        rescue_unsaved(session);
    }
    session.remember();
}

}  // namespace floof
