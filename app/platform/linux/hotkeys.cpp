#include "platform/hotkeys.h"

#include <xcb/xcb.h>
#include <xcb/xinput.h>

#include <cstdlib>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/error.h"
#include "core/key_chord.h"
#include "os/linux/poll_thread.h"
#include "platform/held_keys.h"

namespace floof {
namespace {

template <typename Type>
auto owned(Type* reply) {
    return std::unique_ptr<Type, decltype(&std::free)>(reply, &std::free);
}

/// The number pad with Num Lock off, and the top row of a French keyboard, have their digits second.
/// A Cyrillic layout has its Latin letters later still.
std::string name_of(std::span<const xcb_keysym_t> symbols) {
    std::string second = symbols.size() > 1 ? key_name(symbols[1]) : "";
    if (second.starts_with("Num") || (second.size() == 1 && second[0] <= '9')) {
        return second;
    }
    for (std::size_t at = 0; at < symbols.size(); at += 2) {
        if (std::string name = key_name(symbols[at]); !name.empty()) {
            return name;
        }
    }
    return "";
}

HeldKeys::Modifier modifier_of(xcb_keysym_t symbol) {
    using enum HeldKeys::Modifier;
    const auto is_either = [&](xcb_keysym_t left) { return symbol == left || symbol == left + 1; };
    return is_either(0xffe3)   ? kCtrl
           : is_either(0xffe9) ? kAlt
           : is_either(0xffe1) ? kShift
           : is_either(0xffeb) ? kSuper
                               : kNone;
}

}  // namespace

// This is XCB, as Xlib would end the whole program if the display went away.
class Hotkeys::Listener {
public:
    explicit Listener(OnKey on_key) : held_(std::move(on_key)) {
        select_raw_keys();
        read_keyboard();
        thread_.emplace([this](const os::PollThread& thread) { run(thread); });
    }

private:
    struct Key {
        HeldKeys::Modifier modifier = HeldKeys::Modifier::kNone;
        std::string name;
    };

    xcb_connection_t* display() const { return display_.get(); }

    /// From version 2.1, raw events come even while another client has a grab.
    void select_raw_keys() {
        if (xcb_connection_has_error(display()) != 0) {
            fail("there is no X11 display");
        }
        const xcb_query_extension_reply_t* extension = xcb_get_extension_data(display(), &xcb_input_id);
        if (extension == nullptr || extension->present == 0 ||
            !owned(xcb_input_xi_query_version_reply(display(), xcb_input_xi_query_version(display(), 2, 2), nullptr))) {
            fail("the display lacks XInput 2");
        }
        opcode_ = extension->major_opcode;
        const struct {
            xcb_input_event_mask_t head{XCB_INPUT_DEVICE_ALL_MASTER, 1};
            std::uint32_t bits = XCB_INPUT_XI_EVENT_MASK_RAW_KEY_PRESS | XCB_INPUT_XI_EVENT_MASK_RAW_KEY_RELEASE;
        } mask;
        xcb_input_xi_select_events(display(), xcb_setup_roots_iterator(xcb_get_setup(display())).data->root, 1,
                                   &mask.head);
    }

    void read_keyboard() {
        const xcb_setup_t* setup = xcb_get_setup(display());
        if (setup == nullptr) {
            return;
        }
        const int count = setup->max_keycode - setup->min_keycode + 1;
        const auto mapping = owned(xcb_get_keyboard_mapping_reply(
            display(), xcb_get_keyboard_mapping(display(), setup->min_keycode, count), nullptr));
        const std::size_t width = mapping ? mapping->keysyms_per_keycode : 0;
        for (int key = 0; width > 0 && key < count; ++key) {
            const std::span symbols(xcb_get_keyboard_mapping_keysyms(mapping.get()) + key * width, width);
            keys_[setup->min_keycode + key] = {modifier_of(symbols[0]), name_of(symbols)};
        }
    }

    void run(const os::PollThread& thread) {
        do {
            while (const auto event = owned(xcb_poll_for_event(display()))) {
                const int type = event->response_type & 0x7f;
                const auto* raw = reinterpret_cast<const xcb_input_raw_key_press_event_t*>(event.get());
                if (type == XCB_MAPPING_NOTIFY) {
                    read_keyboard();
                } else if (type == XCB_GE_GENERIC && raw->extension == opcode_) {
                    hear(raw->detail, raw->event_type == XCB_INPUT_RAW_KEY_PRESS);
                }
            }
        } while (xcb_connection_has_error(display()) == 0 && thread.wait_for(xcb_get_file_descriptor(display())));
        held_.release_all();
    }

    void hear(std::uint32_t code, bool down) {
        if (down) {
            held_.press(code, keys_[code].name, keys_[code].modifier);
        } else {
            held_.release(code);
        }
    }

    HeldKeys held_;
    std::unique_ptr<xcb_connection_t, decltype(&xcb_disconnect)> display_{xcb_connect(nullptr, nullptr),
                                                                          &xcb_disconnect};
    std::uint8_t opcode_ = 0;
    std::map<std::uint32_t, Key> keys_;
    std::optional<os::PollThread> thread_;
};

Hotkeys::Hotkeys(OnKey on_key) : listener_(std::make_unique<Listener>(std::move(on_key))) {}

Hotkeys::~Hotkeys() = default;

}  // namespace floof
