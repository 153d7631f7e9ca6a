#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "platform/hotkeys.h"

namespace floof {

/// Turns single keys going down and up into chords. A chord ends with its key, even if its modifiers were let go first.
class HeldKeys {
public:
    enum class Modifier { kNone, kCtrl, kAlt, kShift, kSuper };

    explicit HeldKeys(Hotkeys::OnKey on_key) : on_key_(std::move(on_key)) {}

    /// `code` tells the keys apart, and `name` is as key_name() gives it. A key that repeats counts once.
    void press(std::uint32_t code, const std::string& name, Modifier modifier);
    void release(std::uint32_t code);
    void release_all();

private:
    struct Key {
        Modifier modifier = Modifier::kNone;
        std::string chord;  ///< The one that it began, if any.
    };

    Hotkeys::OnKey on_key_;
    std::map<std::uint32_t, Key> down_;
};

}  // namespace floof
