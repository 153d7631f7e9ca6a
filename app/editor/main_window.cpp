#include "editor/main_window.h"

#include <algorithm>
#include <chrono>
#include <thread>

#include <fmt/core.h>
#include "core/clock.h"
#include "core/error.h"
#include "core/paths.h"
#include "document/avatar_name.h"
#include "editor/actions.h"
#include "editor/guide.h"
#include "editor/layout.h"
#include "editor/maker/sheet_view.h"
#include "editor/overlays.h"
#include "editor/ui/gui.h"
#include "import/drawing/import_drawing.h"
#include "os/folders.h"
#include "os/stop_signal.h"
#include "os/utf8.h"
#include "platform/display_loss.h"
#include "platform/headless_context.h"
#include "platform/window.h"
#include "runtime/support/run_log.h"
#include "studio/settings/remembered_gpu.h"
#include "studio/settings/window_settings.h"

namespace floof {
namespace {

/// Only the first of several files is opened, as each might have a question to ask.
void open_dropped(Editor& editor, const std::vector<std::filesystem::path>& files) {
    if (files.empty()) {
        return;
    }
    if (editor.asking() || editor.session.workspace.opening()) {
        editor.session.notices.post(Severity::kWarning, "Finish what is under way, then drop that file again.");
        return;
    }
    if (files.size() > 1) {
        editor.session.notices.post(Severity::kWarning, "Floof takes one file at a time, so it has taken the first.");
    }
    if (is_picture_file(files.front()) && editor.front_tab == kMakerTab) {
        open_reference_sheet(editor, files.front());
        return;
    }
    if (is_picture_file(files.front())) {
        editor.dropped_picture = files.front();
        return;
    }
    editor.attempt([&] { open_file(editor, files.front()); });
}

/// A quick start goes straight to the editor, and one that fails at once shows no window.
void show_first_opening(Window& window, Gui& gui, const OpeningProgress& progress) {
    if (progress.seconds < 0.2) {
        return;
    }
    window.show();
    Window::wait_for_events(0);
    gui.begin_frame();
    ControlMap unused;
    draw_opening(progress, ImGui::GetMainViewport()->GetCenter(), unused);
    gui.end_frame();
}

/// Stores only what the user changes, so a size that was cut down to fit a smaller screen is not kept.
class WindowMemory {
public:
    WindowMemory(const Window& window, const WindowSettings& stored)
        : window_(window), stored_(stored), seen_{window.size(), window.maximised()}, earlier_size_(stored.size) {}

    void update(SettingsStore& settings) {
        const WindowSettings now{window_.size(), window_.maximised()};
        if (now == seen_ || window_.minimised()) {
            return;
        }
        if (!now.maximised) {
            earlier_size_ = std::exchange(stored_.size, now.size);
        } else if (now.size == stored_.size) {
            stored_.size = earlier_size_;  // The new size came before the news that it is maximised.
        }
        stored_.maximised = now.maximised;
        seen_ = now;
        store_window_settings(stored_, settings);
    }

private:
    const Window& window_;
    WindowSettings stored_;
    WindowSettings seen_;
    glm::ivec2 earlier_size_;
};

void run_editor(Window& window, Gui& gui, Editor& editor, WindowMemory& memory) {
    std::vector<PlacedPanel> panels = make_panels();
    window.show();
    // Without vertical sync, a moving pointer would otherwise redraw as fast as it can and starve the broadcast.
    const auto shortest_frame =
        from_seconds(std::max(Window::refresh_seconds(), editor.session.renders_in_software ? 0.033 : 0.008));
    while (!editor.quitting && !os::stop_requested()) {
        const auto begun = Clock::now();
        if (window.take_close_request()) {
            quit(editor);
            window.show();  // It may have a question to ask.
        }
        gui.begin_frame();
        update_panels(editor, panels);
        open_dropped(editor, gui.take_dropped());
        if (!window.minimised()) {
            draw_editor(editor, panels);
        }
        if (const auto unclaimed = std::exchange(editor.dropped_picture, std::nullopt)) {
            editor.attempt([&] { open_file(editor, *unclaimed); });
        }
        gui.end_frame();
        editor.attempt([&] { editor.controls.publish(); });
        const OpenDocument& document = editor.document();
        window.set_title(fmt::format("{}{} - Floof", document.unsaved() ? "*" : "", avatar_name(document.current())));
        memory.update(editor.session.settings);
        editor.session.update();
        std::this_thread::sleep_until(begun + shortest_frame);
        Window::wait_for_events(gui.busy() && !window.minimised()   ? 0
                                : editor.session.opening_progress() ? 0.05
                                                                    : 0.25);
    }
}

/// Windows lets a program be started from inside its zip, and then unpacks nothing else.
void require_bundled_files() {
    if (std::error_code ignored; !std::filesystem::is_directory(data_dir() / "shaders", ignored)) {
        fail(
            "Floof cannot find its own files. If it came in a zip, unpack all of that first; otherwise install it "
            "again. "
            "It looked beside {}, and in {}",
            os::to_utf8(os::program_path()), os::to_utf8(data_dir()));
    }
}

}  // namespace

void open_studio(const StudioOptions& options) {
    require_bundled_files();
    const WindowSettings remembered = load_window_settings(settings_file());
    const std::string lost_gpu = choose_remembered_gpu(settings_file());
    // On a CPU there is no copy to save, and the window would wait for the avatar's threads.
    const bool shares_textures = !is_software_renderer(headless_renderer());
    Window window("Floof", remembered.size, {900, 540}, remembered.maximised, shares_textures);
    const auto sharing = shares_textures ? std::make_unique<WindowSharing>() : nullptr;
    WindowMemory memory(window, remembered);
    PictureFeed feed;
    std::vector<std::unique_ptr<FrameSink>> sinks;
    sinks.push_back(feed.make_sink(Window::wake));
    Gui gui(window);
    std::error_code ignored;
    const bool is_first_start = !std::filesystem::exists(settings_file(), ignored);
    Session session(options, std::move(sinks),
                    [&](const OpeningProgress& progress) { show_first_opening(window, gui, progress); });
    Editor editor{session, feed};
    if (!lost_gpu.empty()) {
        session.notices.post(Severity::kWarning, lost_gpu);
    }
    if (const std::optional<std::string> crash = take_crash_message()) {
        session.notices.post(Severity::kError, *crash);
    }
    if (is_first_start) {
        start_guide(editor);
    }
    os::catch_stop_signals();
    const DisplayLossGuard guard([&] { session.workspace.rescue_unsaved(); });
    try {
        run_editor(window, gui, editor, memory);
        memory.update(session.settings);
    } catch (...) {
        session.workspace.rescue_unsaved();
        throw;
    }
    if (editor.quitting) {
        session.workspace.discard_autosave();
    } else {
        session.workspace.rescue_unsaved();
    }
    session.workspace.save_settings();
}

}  // namespace floof
