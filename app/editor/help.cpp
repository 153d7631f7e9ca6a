#include "editor/help.h"

#include <algorithm>
#include <array>

#include "core/error.h"
#include "os/utf8.h"

namespace floof {
namespace {

constexpr std::string_view kManualIndex = "index";

struct TabHelp {
    std::string_view tab;
    std::string_view page;
};

// Whole pages, because desktops drop the anchor from the address of a file.
constexpr auto kTabHelp = std::to_array<TabHelp>({
    {"Presets", "guide/fur"},
    {"Parts", "guide/grooming"},
    {"Groom", "guide/grooming"},
    {"Paint", "guide/painting"},
    {"Fur", "guide/fur"},
    {"Strands", "reference/strands"},
    {"Mask", "reference/fur"},
    {"Sprite", "reference/sprites"},
    {"Avatars", "guide/your-avatar"},
    {"Maker", "guide/fursona"},
    {"Face", "guide/your-avatar"},
    {"Pictures", "guide/your-avatar"},
    {"Expressions", "guide/expressions"},
    {"Rig", "reference/character"},
    {"Lights", "guide/fur"},
    {"Tracking", "guide/face-and-voice"},
    {"Output", "guide/obs"},
    {"Redeems", "guide/expressions"},
    {"Performance", "reference/frame-rate"},
});

}  // namespace

std::string_view help_page(std::string_view tab) {
    const auto row = std::ranges::find(kTabHelp, tab, &TabHelp::tab);
    return row == kTabHelp.end() ? kManualIndex : row->page;
}

void open_manual(Editor& editor) {
    editor.manual.open(kManualIndex);
}

void open_tab_help(Editor& editor) {
    editor.manual.open(help_page(editor.front_tab));
}

void write_report(Editor& editor) {
    editor.report.start();
    editor.session.notices.post(Severity::kInfo, "Writing a report. It takes a few seconds.");
}

void update_help(Editor& editor) {
    editor.manual.poll();
    if (const std::optional<std::filesystem::path> file = editor.report.poll()) {
        editor.session.notices.post(Severity::kInfo, fmt::format("Wrote {}, and sent it nowhere.", os::to_utf8(*file)));
        editor.manual.open_file(*file);
    }
}

}  // namespace floof
