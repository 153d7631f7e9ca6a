#pragma once

#include <functional>

namespace floof {

/// Xlib and Windows end the program when its display goes away, as at a logout. While this lives, `last_words` runs
/// first, on the thread that noticed. Only one may exist at a time.
class DisplayLossGuard {
public:
    explicit DisplayLossGuard(std::function<void()> last_words);
    ~DisplayLossGuard();
    DisplayLossGuard(const DisplayLossGuard&) = delete;
    DisplayLossGuard& operator=(const DisplayLossGuard&) = delete;
};

}  // namespace floof
