#include "platform/system_file_dialog.h"

namespace floof {

/// Each desktop has its own, and would bring its whole toolkit.
// NOLINTNEXTLINE(performance-unnecessary-value-param): Windows keeps it.
std::unique_ptr<SystemFileDialog> SystemFileDialog::show(SystemFileRequest /*request*/) {
    return nullptr;
}

}  // namespace floof
