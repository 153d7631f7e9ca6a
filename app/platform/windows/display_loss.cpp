#include "platform/display_loss.h"

#include "platform/windows/hidden_window.h"

namespace floof {
namespace {

/// On the studio's own thread, whose window takes the messages of both.
std::optional<HiddenWindow> session_watcher;

}  // namespace

DisplayLossGuard::DisplayLossGuard(std::function<void()> last_words) {
    session_watcher.emplace([say = std::move(last_words)](UINT message, WPARAM really_ends, LPARAM /*reason*/) {
        if (message == WM_ENDSESSION && really_ends != FALSE) {
            try {
                say();
            } catch (...) {  // NOLINT(bugprone-empty-catch): nothing may be thrown through Windows.
            }
        }
    });
}

DisplayLossGuard::~DisplayLossGuard() {
    session_watcher.reset();
}

}  // namespace floof
