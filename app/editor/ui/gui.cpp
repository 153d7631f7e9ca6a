#include "editor/ui/gui.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <algorithm>

#include "editor/ui/theme.h"
#include "os/system.h"

namespace floof {
namespace {

constexpr glm::vec2 kNowhere(-FLT_MAX);
constexpr int kMouseButtons = 3;

}  // namespace

Gui::Gui(Window& window) : window_(window), pointer_(kNowhere) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    apply_theme(window.scale());
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
    if (!ImGui_ImplOpenGL3_Init("#version 450")) {
        fail("the editor cannot load OpenGL; {}", os::install_advice("libgl1"));
    }
    listen();
}

Gui::~Gui() {
    glfwSetWindowUserPointer(window_.handle(), nullptr);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::begin_frame() {
    if (window_.follow_screen_scale()) {
        ImGui_ImplOpenGL3_DestroyDeviceObjects();  // They are made again below, with the new fonts.
        apply_theme(window_.scale());
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    feed_events();
    ImGui::NewFrame();
}

void Gui::end_frame() {
    ImGui::Render();
    if (window_.minimised()) {
        return;
    }
    window_.clear(theme::kPanel.x, theme::kPanel.y, theme::kPanel.z);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    window_.present();
}

void Gui::record(GLFWwindow* window, const Event& event) {
    if (auto* gui = static_cast<Gui*>(glfwGetWindowUserPointer(window))) {
        gui->events_.push_back(event);
    }
}

void Gui::listen() {
    using enum Event::Kind;
    GLFWwindow* handle = window_.handle();
    glfwSetWindowUserPointer(handle, this);
    glfwSetCursorPosCallback(
        handle, [](GLFWwindow* window, double x, double y) { record(window, {.kind = kMove, .amount = {x, y}}); });
    glfwSetCursorEnterCallback(handle, [](GLFWwindow* window, int entered) {
        if (entered == GLFW_FALSE && !ImGui::IsAnyMouseDown()) {
            record(window, {.kind = kMove, .amount = kNowhere});
        }
    });
    glfwSetScrollCallback(
        handle, [](GLFWwindow* window, double x, double y) { record(window, {.kind = kScroll, .amount = {x, y}}); });
    glfwSetCharCallback(handle, [](GLFWwindow* window, unsigned character) {
        record(window, {.kind = kCharacter, .code = static_cast<int>(character)});
    });
    glfwSetMouseButtonCallback(handle, [](GLFWwindow* window, int button, int action, int /*modifiers*/) {
        if (button < kMouseButtons) {
            record(window, {.kind = kButton, .code = button, .down = action == GLFW_PRESS});
        }
    });
    glfwSetDropCallback(handle, [](GLFWwindow* window, int count, const char** files) {
        if (auto* gui = static_cast<Gui*>(glfwGetWindowUserPointer(window))) {
            gui->dropped_.insert(gui->dropped_.end(), files, files + count);
        }
    });
    glfwSetKeyCallback(handle, [](GLFWwindow* window, int key, int scancode, int action, int /*modifiers*/) {
        // Shortcuts follow the letter on the key, whatever the layout.
        const char* name = glfwGetKeyName(key, scancode);
        key = name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? GLFW_KEY_A + (name[0] - 'a') : key;
        if (key != GLFW_KEY_UNKNOWN && action != GLFW_REPEAT) {
            record(window, {.kind = kKey, .code = key, .down = action == GLFW_PRESS});
        }
    });
}

/// This ImGui sees only the state at each frame, so on a slow machine it would miss a quick key or misplace a click.
/// Each frame therefore takes one press or release, or one run of events of another kind.
void Gui::feed_events() {
    constexpr int kFramesToSettle = 2;
    settling_frames_ = events_.empty() ? std::max(settling_frames_ - 1, 0) : kFramesToSettle;
    ImGuiIO& io = ImGui::GetIO();
    io.MouseDoubleClickTime = 0.4F + 2 * io.DeltaTime;  // The second press comes two frames after the first at best.
    while (!events_.empty()) {
        const Event event = events_.front();
        events_.pop_front();
        apply(event);
        if (events_.empty() || !share_a_frame(event, events_.front())) {
            break;
        }
    }
    io.MousePos = {pointer_.x, pointer_.y};
    for (int button = 0; button < kMouseButtons; ++button) {
        io.MouseDown[button] = (buttons_ & (1U << button)) != 0;
    }
    io.KeyCtrl = io.KeysDown[GLFW_KEY_LEFT_CONTROL] || io.KeysDown[GLFW_KEY_RIGHT_CONTROL];
    io.KeyShift = io.KeysDown[GLFW_KEY_LEFT_SHIFT] || io.KeysDown[GLFW_KEY_RIGHT_SHIFT];
    io.KeyAlt = io.KeysDown[GLFW_KEY_LEFT_ALT];
}

bool Gui::share_a_frame(const Event& first, const Event& second) {
    using enum Event::Kind;
    const auto is_typing = [](const Event& event) {
        const bool plain_key =
            event.code <= GLFW_KEY_WORLD_2 || event.code == GLFW_KEY_LEFT_SHIFT || event.code == GLFW_KEY_RIGHT_SHIFT;
        return ImGui::GetIO().WantTextInput && !ImGui::GetIO().KeyCtrl &&
               (event.kind == kCharacter || (event.kind == kKey && plain_key));
    };
    return (first.kind == second.kind && (first.kind == kMove || first.kind == kScroll)) ||
           (is_typing(first) && is_typing(second));
}

void Gui::apply(const Event& event) {
    ImGuiIO& io = ImGui::GetIO();
    switch (event.kind) {
        case Event::Kind::kMove:
            pointer_ = event.amount;
            break;
        case Event::Kind::kScroll:
            io.MouseWheelH += event.amount.x;
            io.MouseWheel += event.amount.y;
            break;
        case Event::Kind::kCharacter:
            io.AddInputCharacter(event.code);
            break;
        case Event::Kind::kButton:
            buttons_ = event.down ? buttons_ | (1U << event.code) : buttons_ & ~(1U << event.code);
            break;
        case Event::Kind::kKey:
            io.KeysDown[event.code] = event.down;
            break;
    }
}

}  // namespace floof
