#pragma once

#include <functional>
#include <memory>
#include <string>

namespace floof {

/// Hears keys on X11 or Windows, whichever window has the focus and even if a game has grabbed the keyboard.
/// It takes no key from other programs, and keeps none.
class Hotkeys {
public:
    /// Called on the listener's thread with a chord such as "Ctrl+Alt+1": once as it goes down, and once as it comes
    /// up.
    using OnKey = std::function<void(const std::string& chord, bool down)>;

    /// Throws Error if there is no display that can do this. If the display goes away later, it falls silent.
    explicit Hotkeys(OnKey on_key);
    ~Hotkeys();

private:
    class Listener;
    std::unique_ptr<Listener> listener_;
};

}  // namespace floof
