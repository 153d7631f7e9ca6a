#include "platform/window.h"

#include <glad/gl.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <utility>

#include "core/text.h"
#include "gl/api.h"
#include "os/desktop.h"
#include "os/environment.h"
#include "platform/gl_driver.h"

namespace floof {
namespace {

std::string last_glfw_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason was given";
}

glm::ivec2 work_area() {
    glm::ivec2 size(0);
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &size.x, &size.y);
    }
    return size.x > 0 && size.y > 0 ? size : glm::ivec2(1280, 720);
}

std::optional<float> chosen_scale() {
    const std::optional<double> scale = parse_number(os::environment("FLOOF_UI_SCALE"));
    return scale ? std::optional(std::clamp(static_cast<float>(*scale), 0.5F, 4.0F)) : std::nullopt;
}

float main_screen_scale() {
    float scale = 1;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glfwGetMonitorContentScale(monitor, &scale, nullptr);
    }
    return scale;
}

float usual_scale(float scale) {
    // A desktop that states no scale still needs one on a 4K screen.
    const glm::ivec2 area = work_area();
    const float by_size = std::floor(static_cast<float>(std::min(area.x, area.y)) / 1000 * 4) / 4;
    return std::clamp(scale > 1 || os::always_states_screen_scale() ? scale : by_size, 1.0F, 4.0F);
}

}  // namespace

Window::Window(const std::string& title, glm::ivec2 size, glm::ivec2 smallest, bool maximised, bool for_sharing)
    : smallest_(smallest), maximise_when_shown_(maximised), title_(title) {
    if (glfwInit() == GLFW_FALSE) {
        fail<NoDisplay>("there is no display ({})", last_glfw_error());
    }
    try {
        create(size, smallest, for_sharing);
    } catch (...) {
        glfwTerminate();
        throw;
    }
}

void Window::create(glm::ivec2 size, glm::ivec2 smallest, bool for_sharing) {
    screen_scale_ = main_screen_scale();
    scale_ = chosen_scale().value_or(usual_scale(screen_scale_));
    const glm::ivec2 area = work_area();
    smallest = glm::min(glm::ivec2(glm::vec2(smallest) * scale_), area);
    size = glm::clamp(glm::ivec2(glm::round(glm::vec2(size) * scale_)), smallest, area);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    // It then grows or shrinks as it moves to a screen with another scale. Its first size is set again below.
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, chosen_scale() ? GLFW_FALSE : GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Floof");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "floof");
    for (const int api : {GLFW_EGL_CONTEXT_API, GLFW_NATIVE_CONTEXT_API}) {
        if (handle_ == nullptr && ((for_sharing && driver::is_egl()) || api == GLFW_NATIVE_CONTEXT_API)) {
            glfwWindowHint(GLFW_CONTEXT_CREATION_API, api);
            handle_ = glfwCreateWindow(size.x, size.y, title_.c_str(), nullptr, nullptr);
        }
    }
    if (handle_ == nullptr) {
        fail(
            "cannot open a window with OpenGL 4.5 ({}); update the graphics driver, or on Linux set "
            "LIBGL_ALWAYS_SOFTWARE=1",
            last_glfw_error());
    }
    // Its title bar and borders must fit on the screen too.
    glm::ivec2 before(0);
    glm::ivec2 after(0);
    glfwGetWindowFrameSize(handle_, &before.x, &before.y, &after.x, &after.y);
    size = glm::min(size, area - before - after);
    smallest = glm::min(smallest, size);
    glfwSetWindowSize(handle_, size.x, size.y);
    glfwSetWindowSizeLimits(handle_, smallest.x, smallest.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwMakeContextCurrent(handle_);
    gl::start(glfwGetProcAddress);
    // Wayland and XWayland give a hidden window no turn on the screen, and waiting for one would stop this thread.
    glfwSwapInterval(0);
}

Window::~Window() {
    glfwTerminate();
}

bool Window::follow_screen_scale() {
    float stated = screen_scale_;
    glfwGetWindowContentScale(handle_, &stated, nullptr);
    if (std::exchange(screen_scale_, stated) == stated || chosen_scale()) {
        return false;
    }
    scale_ = std::clamp(stated, 1.0F, 4.0F);
    glm::ivec2 pixels(0);
    glfwGetWindowSize(handle_, &pixels.x, &pixels.y);
    const glm::ivec2 smallest = glm::min(glm::ivec2(glm::vec2(smallest_) * scale_), pixels);
    glfwSetWindowSizeLimits(handle_, smallest.x, smallest.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
    return true;
}

void Window::show() {
    if (minimised()) {
        glfwRestoreWindow(handle_);
    }
    glfwShowWindow(handle_);
    // Only now, so that the window manager knows the size to go back to.
    if (std::exchange(maximise_when_shown_, false)) {
        glfwMaximizeWindow(handle_);
    }
}

void Window::set_title(const std::string& title) {
    if (title != title_) {
        title_ = title;
        glfwSetWindowTitle(handle_, title_.c_str());
    }
}

bool Window::minimised() const {
    return glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_TRUE;
}

bool Window::maximised() const {
    return glfwGetWindowAttrib(handle_, GLFW_MAXIMIZED) == GLFW_TRUE;
}

glm::ivec2 Window::size() const {
    glm::ivec2 pixels(0);
    glfwGetWindowSize(handle_, &pixels.x, &pixels.y);
    return {glm::round(glm::vec2(pixels) / scale_)};
}

double Window::refresh_seconds() {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    return 1.0 / (mode != nullptr && mode->refreshRate > 0 ? mode->refreshRate : 60);
}

bool Window::take_close_request() {
    const bool requested = glfwWindowShouldClose(handle_) == GLFW_TRUE;
    glfwSetWindowShouldClose(handle_, GLFW_FALSE);
    return requested;
}

void Window::wait_for_events(double seconds) {
    if (seconds > 0) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
}

void Window::wake() {
    glfwPostEmptyEvent();
}

void Window::clear(float red, float green, float blue) {
    glClearColor(red, green, blue, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void Window::present() {
    glfwSwapBuffers(handle_);
}

}  // namespace floof
