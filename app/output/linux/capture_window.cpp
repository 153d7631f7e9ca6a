// A window of the picture's size that shows nothing else. It is done when it is closed.
#include <sys/socket.h>
#include <xcb/xcb.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>

#include "core/error.h"
#include "os/environment.h"
#include "os/pipe.h"
#include "output/frame_style.h"
#include "output/pixels.h"
#include "output/reporting_sink.h"

namespace floof {
namespace {

constexpr std::string_view kTitle = "Floof Output";

template <typename Type>
std::unique_ptr<Type, decltype(&std::free)> owned(Type* reply) {
    return {reply, std::free};
}

xcb_visualid_t find_visual(const xcb_screen_t& screen, int depth) {
    for (auto depths = xcb_screen_allowed_depths_iterator(&screen); depths.rem > 0; xcb_depth_next(&depths)) {
        for (auto visuals = xcb_depth_visuals_iterator(depths.data); visuals.rem > 0; xcb_visualtype_next(&visuals)) {
            if (depths.data->depth == depth && visuals.data->_class == XCB_VISUAL_CLASS_TRUE_COLOR &&
                visuals.data->red_mask == 0xFF0000) {
                return visuals.data->visual_id;
            }
        }
    }
    fail("window: the display has no {}-bit colour; use another output, such as browser", depth);
}

/// It has a connection of its own, as GLFW's belongs to the editor's thread, and Xlib ends the program when a
/// connection breaks. The picture is the window's background, so the server repaints it without our help.
class CaptureWindow final : public ReportingSink {
public:
    explicit CaptureWindow(const SinkSpec& spec)
        : style_(spec), depth_(style_.opaque() ? 24 : 32), connection_(xcb_connect(nullptr, &screen_), xcb_disconnect) {
        os::survive_broken_pipes();
        if (xcb_connection_has_error(x()) != 0) {
            fail("window: there is no display; run Floof on a desktop, or use another output, such as browser");
        }
        socket_ = xcb_get_file_descriptor(x());
        create();
    }

    std::string description() const override { return "window"; }
    bool done() const override { return closed_; }

    void hurry() override {
        closed_ = true;
        shutdown(socket_, SHUT_RDWR);
    }

    void write(const OutputFrame& frame) override {
        if (size_ != size_of(*frame.image)) {
            resize(size_of(*frame.image));
        }
        show(*style_.apply_as_bgra(*frame.image));
        read_events();
        if (xcb_connection_has_error(x()) != 0) {
            closed_ = true;  // As by xkill.
        }
    }

private:
    xcb_connection_t* x() const { return connection_.get(); }

    xcb_atom_t atom(std::string_view name) const {
        const auto reply =
            owned(xcb_intern_atom_reply(x(), xcb_intern_atom(x(), 0, name.size(), name.data()), nullptr));
        return reply ? reply->atom : xcb_atom_t{XCB_ATOM_NONE};
    }

    template <typename Values>
    void set_property(xcb_atom_t name, xcb_atom_t type, const Values& values) {
        xcb_change_property(x(), XCB_PROP_MODE_REPLACE, window_, name, type, 8 * sizeof(values[0]), values.size(),
                            values.data());
    }

    void create() {
        auto screens = xcb_setup_roots_iterator(xcb_get_setup(x()));
        for (int skipped = 0; skipped < screen_; ++skipped) {
            xcb_screen_next(&screens);
        }
        const xcb_window_t root = screens.data->root;
        const xcb_visualid_t visual = find_visual(*screens.data, depth_);
        const xcb_colormap_t colours = xcb_generate_id(x());
        xcb_create_colormap(x(), XCB_COLORMAP_ALLOC_NONE, colours, root, visual);
        window_ = xcb_generate_id(x());
        const std::array<std::uint32_t, 3> values = {0, XCB_EVENT_MASK_STRUCTURE_NOTIFY, colours};
        xcb_create_window(x(), depth_, window_, root, 0, 0, 1, 1, 0, XCB_WINDOW_CLASS_INPUT_OUTPUT, visual,
                          XCB_CW_BORDER_PIXEL | XCB_CW_EVENT_MASK | XCB_CW_COLORMAP, values.data());
        pen_ = xcb_generate_id(x());
        xcb_create_gc(x(), pen_, window_, 0, nullptr);

        using std::string_view_literals::operator""sv;
        set_property(XCB_ATOM_WM_NAME, XCB_ATOM_STRING, kTitle);
        set_property(atom("_NET_WM_NAME"), atom("UTF8_STRING"), kTitle);
        set_property(XCB_ATOM_WM_CLASS, XCB_ATOM_STRING, "floof-output\0FloofOutput\0"sv);
        close_request_ = atom("WM_DELETE_WINDOW");
        set_property(atom("WM_PROTOCOLS"), XCB_ATOM_ATOM, std::array{close_request_});
    }

    void resize(glm::ivec2 size) {
        if (size_ != glm::ivec2(0)) {
            xcb_free_pixmap(x(), picture_);
        } else {
            picture_ = xcb_generate_id(x());
        }
        size_ = size;
        xcb_create_pixmap(x(), depth_, picture_, window_, size.x, size.y);
        // ICCCM's WM_SIZE_HINTS, with the least and the greatest size alike.
        constexpr int kLeastAndGreatest = 16 | 32;
        set_property(XCB_ATOM_WM_NORMAL_HINTS, XCB_ATOM_WM_SIZE_HINTS,
                     std::array<std::int32_t, 18>{kLeastAndGreatest, 0, 0, 0, 0, size.x, size.y, size.x, size.y});
        xcb_configure_window(x(), window_, XCB_CONFIG_WINDOW_WIDTH | XCB_CONFIG_WINDOW_HEIGHT, &size);
        xcb_map_window(x(), window_);
    }

    void show(const Image& image) {
        // The limit counts four bytes to the unit, as a pixel has.
        const int rows = std::max(static_cast<int>(xcb_get_maximum_request_length(x()) - 8) / image.width, 1);
        for (int y = 0; y < image.height; y += rows) {
            const int band = std::min(rows, image.height - y);
            xcb_put_image(x(), XCB_IMAGE_FORMAT_Z_PIXMAP, picture_, pen_, image.width, band, 0,
                          static_cast<std::int16_t>(y), 0, depth_, image.width * band * 4, image.pixel(0, y));
        }
        xcb_change_window_attributes(x(), window_, XCB_CW_BACK_PIXMAP, &picture_);
        xcb_clear_area(x(), 0, window_, 0, 0, 0, 0);
        // Waiting for an answer keeps pictures from queueing up in front of a slow server.
        owned(xcb_get_input_focus_reply(x(), xcb_get_input_focus(x()), nullptr));
    }

    void read_events() {
        while (const auto event = owned(xcb_poll_for_event(x()))) {
            const unsigned type = event->response_type & 0x7FU;
            const auto* message = reinterpret_cast<const xcb_client_message_event_t*>(event.get());
            if (type == XCB_DESTROY_NOTIFY ||
                (type == XCB_CLIENT_MESSAGE && message->data.data32[0] == close_request_)) {
                closed_ = true;
            } else if (type == XCB_MAP_NOTIFY) {
                report({fmt::format("Open, as \"{}\".", kTitle)});
            } else if (type == XCB_UNMAP_NOTIFY) {
                report({"Minimised or on another desktop, where OBS cannot see it.", true});
            }
        }
    }

    FrameStyle style_;
    const int depth_;
    int screen_ = 0;
    std::unique_ptr<xcb_connection_t, decltype(&xcb_disconnect)> connection_;
    int socket_ = -1;
    xcb_window_t window_ = 0;
    xcb_gcontext_t pen_ = 0;
    xcb_pixmap_t picture_ = 0;
    xcb_atom_t close_request_ = 0;
    glm::ivec2 size_{0};
    std::atomic<bool> closed_ = false;
};

/// What OBS expects of a captured window on this desktop: PipeWire capture under Wayland reads premultiplied alpha,
/// and Xcomposite capture straight.
Alpha usual_window_alpha() {
    return os::environment("WAYLAND_DISPLAY").empty() ? Alpha::kStraight : Alpha::kPremultiplied;
}

}  // namespace

constexpr SinkType kWindowSink = {
    .scheme = "window",
    .usage = "window",
    .target = SinkTarget::kNone,
    .watched = true,
    .bleeds = false,  // A desktop would show the colour of the clear pixels.
    .usual_alpha = usual_window_alpha,
    .open = make_sink<CaptureWindow>,
    .listing = {.key = "window",
                .position = 3,
                .title = "Capture window",
                .purpose = "A clean window, for Window Capture."},
};

}  // namespace floof
