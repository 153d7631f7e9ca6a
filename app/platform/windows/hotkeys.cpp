#include "platform/hotkeys.h"

#include <map>

#include "core/error.h"
#include "core/key_chord.h"
#include "platform/held_keys.h"
#include "platform/windows/hidden_window.h"

namespace floof {
namespace {

bool is_extended(const RAWKEYBOARD& key) {
    return (key.Flags & RI_KEY_E0) != 0;
}

/// The number pad gives its digits with Num Lock off too. Only the separate arrows and their like are extended.
std::string name_of(const RAWKEYBOARD& key) {
    static const std::map<int, std::pair<std::string, std::string>> kPlainAndExtended = {
        {VK_INSERT, {"Num0", "Insert"}},
        {VK_END, {"Num1", "End"}},
        {VK_DOWN, {"Num2", "Down"}},
        {VK_NEXT, {"Num3", "PageDown"}},
        {VK_LEFT, {"Num4", "Left"}},
        {VK_CLEAR, {"Num5", "Num5"}},
        {VK_RIGHT, {"Num6", "Right"}},
        {VK_HOME, {"Num7", "Home"}},
        {VK_UP, {"Num8", "Up"}},
        {VK_PRIOR, {"Num9", "PageUp"}},
        {VK_DELETE, {"NumPeriod", "Delete"}},
        {VK_RETURN, {"Enter", "NumEnter"}}};
    static const std::map<int, std::string> kNames = {
        {VK_BACK, "Backspace"},    {VK_TAB, "Tab"},        {VK_PAUSE, "Pause"},       {VK_SCROLL, "ScrollLock"},
        {VK_ESCAPE, "Escape"},     {VK_ADD, "NumPlus"},    {VK_SUBTRACT, "NumMinus"}, {VK_DECIMAL, "NumPeriod"},
        {VK_MULTIPLY, "NumTimes"}, {VK_DIVIDE, "NumSlash"}};
    const int code = key.VKey;
    if (const auto pair = kPlainAndExtended.find(code); pair != kPlainAndExtended.end()) {
        return is_extended(key) ? pair->second.second : pair->second.first;
    }
    if (kNames.contains(code)) {
        return kNames.at(code);
    }
    if ((code >= '0' && code <= '9') || (code >= 'A' && code <= 'Z')) {  // Also on a French or a Cyrillic layout.
        return {static_cast<char>(code)};
    }
    if (code >= VK_NUMPAD0 && code <= VK_NUMPAD9) {
        return fmt::format("Num{}", code - VK_NUMPAD0);
    }
    if (code >= VK_F1 && code <= VK_F24) {
        return fmt::format("F{}", code - VK_F1 + 1);
    }
    // The symbols of punctuation are its characters. The upper bits mark a dead key.
    return key_name(MapVirtualKeyW(code, MAPVK_VK_TO_CHAR) & 0xFFFFU);
}

HeldKeys::Modifier modifier_of(const RAWKEYBOARD& key) {
    using enum HeldKeys::Modifier;
    switch (key.VKey) {
        case VK_CONTROL:
            return kCtrl;
        case VK_MENU:
            return kAlt;
        case VK_SHIFT:
            return is_extended(key) ? kNone : kShift;  // Keyboards send an extended one of their own with the arrows.
        case VK_LWIN:
        case VK_RWIN:
            return kSuper;
        default:
            return kNone;
    }
}

}  // namespace

// Raw input comes whichever window has the focus. Unlike a keyboard hook, it cannot delay a game's keys.
class Hotkeys::Listener {
public:
    explicit Listener(OnKey on_key) : keys_(std::move(on_key)) {
        if (!register_keyboard(RIDEV_INPUTSINK, window_.handle())) {
            fail("Windows will not pass on the keyboard ({})", os::windows_error().message());
        }
    }
    ~Listener() { register_keyboard(RIDEV_REMOVE, nullptr); }
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;

private:
    struct Press {
        int virtual_key = 0;
        ULONGLONG time = 0;
    };

    static bool register_keyboard(DWORD flags, HWND window) {
        const RAWINPUTDEVICE keyboard{.usUsagePage = 1, .usUsage = 6, .dwFlags = flags, .hwndTarget = window};
        return RegisterRawInputDevices(&keyboard, 1, sizeof keyboard) != FALSE;
    }

    void receive(UINT message, LPARAM handle) {
        RAWINPUT input{};
        UINT size = sizeof input;
        auto* const event = reinterpret_cast<HRAWINPUT>(handle);  // NOLINT(performance-no-int-to-ptr)
        if (message == WM_INPUT &&
            GetRawInputData(event, RID_INPUT, &input, &size, sizeof input.header) <= sizeof input &&
            input.header.dwType == RIM_TYPEKEYBOARD) {
            hear(input.data.keyboard);
        }
    }

    void hear(const RAWKEYBOARD& key) {
        // A key that a program sends may have no scan code.
        const std::uint32_t code =
            (key.MakeCode != 0 ? key.MakeCode : key.VKey << 16U) | (is_extended(key) ? 0xE000U : 0);
        release_unheard();
        if ((key.Flags & RI_KEY_BREAK) != 0) {
            pressed_.erase(code);
            keys_.release(code);
        } else {
            pressed_[code] = {key.VKey, GetTickCount64()};
            keys_.press(code, name_of(key), modifier_of(key));
        }
    }

    /// A key that comes up on the lock screen is not heard. A new press is spared, as Windows' state may be ahead.
    void release_unheard() {
        std::erase_if(pressed_, [&](const auto& entry) {
            const bool is_up =
                GetTickCount64() - entry.second.time > 1000 && GetAsyncKeyState(entry.second.virtual_key) >= 0;
            if (is_up) {
                keys_.release(entry.first);
            }
            return is_up;
        });
    }

    HeldKeys keys_;
    std::map<std::uint32_t, Press> pressed_;
    WindowThread window_{[this](UINT message, WPARAM /*first*/, LPARAM second) { receive(message, second); }};
};

Hotkeys::Hotkeys(OnKey on_key) : listener_(std::make_unique<Listener>(std::move(on_key))) {}

Hotkeys::~Hotkeys() = default;

}  // namespace floof
