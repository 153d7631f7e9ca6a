#pragma once

#include <deque>
#include <filesystem>
#include <utility>
#include <vector>

#include "platform/window.h"

namespace floof {

/// Runs Dear ImGui in a window, which must outlive it.
class Gui {
public:
    explicit Gui(Window& window);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    void begin_frame();
    void end_frame();

    /// The files that have been dropped on the window since the last call.
    std::vector<std::filesystem::path> take_dropped() { return std::exchange(dropped_, {}); }

    /// Input is waiting, or the last of it has yet to show.
    bool busy() const { return !events_.empty() || settling_frames_ > 0; }

private:
    struct Event {
        enum class Kind { kMove, kScroll, kCharacter, kButton, kKey };
        Kind kind = Kind::kMove;
        int code = 0;
        bool down = false;
        glm::vec2 amount{0};
    };

    static void record(GLFWwindow* window, const Event& event);
    static bool share_a_frame(const Event& first, const Event& second);
    void listen();
    void feed_events();
    void apply(const Event& event);

    Window& window_;
    std::deque<Event> events_;
    std::vector<std::filesystem::path> dropped_;
    glm::vec2 pointer_;
    unsigned buttons_ = 0;
    int settling_frames_ = 0;
};

}  // namespace floof
