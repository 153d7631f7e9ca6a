#include "editor/menu.h"

#include <imgui.h>

#include <array>

#include "editor/actions.h"

namespace floof {
namespace {

struct MenuEntry {
    const char* menu;
    const char* label;
    const char* shortcut;  ///< Ends in a capital letter or a digit, which is also that key's code.
    void (*run)(Editor&);
};

constexpr std::array kMenuEntries = {
    MenuEntry{"File", "Open avatar…", "Ctrl+Shift+O", browse_for_avatar},
    MenuEntry{"File", "Open preset…", "Ctrl+O", browse_for_preset},
    MenuEntry{"File", "Save", "Ctrl+S", save_presets},
    MenuEntry{"File", "Save preset as…", "Ctrl+Shift+S", save_preset_as},
    MenuEntry{"File", "Quit", "Ctrl+Q", quit},
    MenuEntry{"Edit", "Undo", "Ctrl+Z", [](Editor& editor) { editor.document().undo(); }},
    MenuEntry{"Edit", "Redo", "Ctrl+Shift+Z", [](Editor& editor) { editor.document().redo(); }},
    MenuEntry{"View", "Head", "1", [](Editor& editor) { frame_view(editor, Framing::kHead); }},
    MenuEntry{"View", "Bust", "2", [](Editor& editor) { frame_view(editor, Framing::kBust); }},
    MenuEntry{"View", "Full", "3", [](Editor& editor) { frame_view(editor, Framing::kFull); }},
    MenuEntry{"Tracking", "Calibrate", "Ctrl+K", [](Editor& editor) { editor.session.tracker().calibrate(); }},
};

bool was_pressed(std::string_view shortcut) {
    const ImGuiIO& io = ImGui::GetIO();
    const auto has = [&](std::string_view modifier) { return shortcut.find(modifier) != std::string_view::npos; };
    return ImGui::IsKeyPressed(shortcut.back(), false) && io.KeyCtrl == has("Ctrl") && io.KeyShift == has("Shift") &&
           (io.KeyCtrl || !io.WantTextInput);
}

}  // namespace

void draw_menu(Editor& editor) {
    const bool available = !editor.files.open() && !editor.question.open() && !editor.session.opening();
    const MenuEntry* chosen = nullptr;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    const bool shown = ImGui::BeginMainMenuBar();
    ImGui::PopStyleVar();
    if (shown) {
        // ImGui adds to a menu that is begun again.
        for (const MenuEntry& entry : kMenuEntries) {
            if (ImGui::BeginMenu(entry.menu)) {
                chosen = ImGui::MenuItem(entry.label, entry.shortcut, false, available) ? &entry : chosen;
                ImGui::EndMenu();
            }
        }
        ImGui::EndMainMenuBar();
    }
    for (const MenuEntry& entry : kMenuEntries) {
        chosen = available && was_pressed(entry.shortcut) ? &entry : chosen;
    }
    if (chosen != nullptr) {
        editor.attempt([&] { chosen->run(editor); });
    }
}

}  // namespace floof
