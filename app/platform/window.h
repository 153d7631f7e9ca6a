#pragma once

#include <glm/vec2.hpp>
#include <string>

#include "core/error.h"

struct GLFWwindow;

namespace floof {

class NoDisplay : public Error {
public:
    using Error::Error;
};

/// A window whose OpenGL 4.5 context is current on the main thread. It starts hidden. Only one may exist at a time.
class Window {
public:
    /// `size` is before scaling, and shrinks to fit the screen. Throws NoDisplay, or Error if the driver refuses.
    /// With `for_sharing` it first tries for a context that suits WindowSharing.
    Window(const std::string& title, glm::ivec2 size, glm::ivec2 smallest, bool maximised = false,
           bool for_sharing = false);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    GLFWwindow* handle() const { return handle_; }

    /// How much larger than on a plain 96 dpi screen things should be drawn. FLOOF_UI_SCALE overrides it.
    float scale() const { return scale_; }

    /// Takes up the scale of the screen that it is on, if that has changed, as it can on Windows. Says whether it has.
    bool follow_screen_scale();

    void show();
    void set_title(const std::string& title);
    bool minimised() const;
    bool maximised() const;

    /// Before scaling.
    glm::ivec2 size() const;

    /// The time from one picture of the screen to the next.
    static double refresh_seconds();

    /// Whether the user has asked to close it since the last call.
    bool take_close_request();

    /// Handles input, after sleeping until there is some, until wake(), or for `seconds` at most.
    static void wait_for_events(double seconds);

    /// Safe from any thread.
    static void wake();

    /// Starts a picture, and shows it. That does not wait for the screen, so the caller sets the pace.
    void clear(float red, float green, float blue);
    void present();

private:
    void create(glm::ivec2 size, glm::ivec2 smallest, bool for_sharing);

    GLFWwindow* handle_ = nullptr;
    float scale_ = 1;
    float screen_scale_ = 1;  ///< As the desktop last stated it.
    glm::ivec2 smallest_;
    bool maximise_when_shown_;
    std::string title_;
};

}  // namespace floof
