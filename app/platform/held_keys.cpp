#include "platform/held_keys.h"

#include <algorithm>

#include "core/key_chord.h"

namespace floof {

void HeldKeys::press(std::uint32_t code, const std::string& name, Modifier modifier) {
    if (down_.contains(code)) {
        return;
    }
    const auto is_held = [&](Modifier wanted) {
        return std::ranges::any_of(down_, [&](const auto& key) { return key.second.modifier == wanted; });
    };
    const Modifiers held{is_held(Modifier::kCtrl), is_held(Modifier::kAlt), is_held(Modifier::kShift),
                         is_held(Modifier::kSuper)};
    down_[code] = {modifier, name.empty() ? "" : chord_text(held, name)};
    if (!name.empty()) {
        on_key_(down_[code].chord, true);
    }
}

void HeldKeys::release(std::uint32_t code) {
    if (const auto key = down_.extract(code); key && !key.mapped().chord.empty()) {
        on_key_(key.mapped().chord, false);
    }
}

void HeldKeys::release_all() {
    while (!down_.empty()) {
        release(down_.begin()->first);
    }
}

}  // namespace floof
