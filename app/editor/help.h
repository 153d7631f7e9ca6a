#pragma once

#include <string_view>

#include "editor/editor.h"

namespace floof {

/// The page of the manual that explains a tab, as ManualViewer::open takes it. It is the index if there is none.
std::string_view help_page(std::string_view tab);

void open_manual(Editor& editor);

/// Opens the manual at the page for the tab that is in front.
void open_tab_help(Editor& editor);

/// Starts on a report to send with a fault. update_help() shows it once it is written.
void write_report(Editor& editor);

/// Call it in each frame.
void update_help(Editor& editor);

}  // namespace floof
