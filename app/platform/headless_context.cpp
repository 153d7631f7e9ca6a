#include "platform/headless_context.h"

#include <glad/gl.h>
#define EGL_NO_X11
#include <EGL/egl.h>

#include <algorithm>
#include <array>
#include <future>
#include <mutex>
#include <string>

#include "core/error.h"
#include "gl/api.h"
#include "os/thread.h"
#include "platform/egl_displays.h"
#include "platform/gpu_choice.h"

namespace floof {
namespace {

/// Where contexts are made, and what they share objects with.
struct Home {
    EGLDisplay display = EGL_NO_DISPLAY;
    EGLContext shares_with = EGL_NO_CONTEXT;
};

std::mutex home_mutex;
Home window_home;

Home current_home() {
    const std::lock_guard lock(home_mutex);
    return window_home.display != EGL_NO_DISPLAY ? window_home : Home{egl::main_display()};
}

[[noreturn]] void fail_refused() {
    fail("the graphics driver refused an OpenGL context (EGL error {:#x}); close other programs, or update it",
         eglGetError());
}

}  // namespace

HeadlessContext::HeadlessContext(ContextChecks checks, void* display, void* shares_with)
    : checks_(checks), display_(display), context_(egl::create_context(display, checks, shares_with)) {
    if (context_ == EGL_NO_CONTEXT) {
        fail_refused();
    }
}

HeadlessContext::HeadlessContext(ContextChecks checks)
    : HeadlessContext(checks, current_home().display, current_home().shares_with) {
    make_current();
}

HeadlessContext::~HeadlessContext() {
    release();
    eglDestroyContext(display_, context_);
}

std::unique_ptr<HeadlessContext> HeadlessContext::sharing_with_current() {
    if (eglGetCurrentContext() == EGL_NO_CONTEXT || eglGetCurrentDisplay() != current_home().display) {
        return nullptr;
    }
    const ContextChecks checks =
        glIsEnabled(GL_DEBUG_OUTPUT_SYNCHRONOUS) == GL_TRUE ? ContextChecks::kDebug : ContextChecks::kNormal;
    return std::unique_ptr<HeadlessContext>(
        new HeadlessContext(checks, eglGetCurrentDisplay(), eglGetCurrentContext()));
}

std::unique_ptr<HeadlessContext> HeadlessContext::in_background() {
    auto context = std::make_unique<HeadlessContext>();
    if (!renders_in_software()) {
        return context;
    }
    context.reset();
    os::lower_thread_priority(os::Yielding::kSomewhat);
    // llvmpipe starts a pool for each display.
    context.reset(new HeadlessContext(ContextChecks::kNormal, egl::second_display(), EGL_NO_CONTEXT));
    context->make_current();
    return context;
}

void HeadlessContext::make_current() const {
    eglBindAPI(EGL_OPENGL_API);  // Each thread has its own choice of API.
    if (eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
        fail_refused();
    }
    gl::start(eglGetProcAddress);
    if (checks_ == ContextChecks::kDebug) {
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    }
}

void HeadlessContext::release() const {
    if (eglGetCurrentContext() == context_) {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
}

std::function<std::shared_ptr<void>()> context_for_jobs() {
    // It is made here, because threads that the driver starts for it would inherit a job thread's low priority.
    const std::shared_ptr<HeadlessContext> context = HeadlessContext::sharing_with_current();
    if (!context) {
        return nullptr;
    }
    return [context] {
        context->make_current();
        return std::shared_ptr<void>(context.get(), [context](void* /*same*/) { context->release(); });
    };
}

std::string headless_renderer() {
    return egl::main_renderer();
}

WindowSharing::WindowSharing() {
    const Home window{eglGetCurrentDisplay(), eglGetCurrentContext()};
    if (window.shares_with == EGL_NO_CONTEXT || gl::renderer_name() != headless_renderer()) {
        return;
    }
    // The name does not tell which of two equal cards has the window.
    if (is_gpu_chosen() && std::ranges::count(list_gpus(), gl::renderer_name() + " #2") > 0) {
        return;
    }
    const auto can_draw_unseen = [&] {
        EGLContext trial = egl::create_context(window.display, ContextChecks::kNormal, window.shares_with);
        const bool works = trial != EGL_NO_CONTEXT &&
                           eglMakeCurrent(window.display, EGL_NO_SURFACE, EGL_NO_SURFACE, trial) == EGL_TRUE;
        eglMakeCurrent(window.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(window.display, trial);
        return works;
    };
    if (std::async(std::launch::async, can_draw_unseen).get()) {
        const std::lock_guard lock(home_mutex);
        window_home = window;
    }
}

WindowSharing::~WindowSharing() {
    const std::lock_guard lock(home_mutex);
    window_home = {};
}

bool shares_with_window() {
    const std::lock_guard lock(home_mutex);
    return window_home.display != EGL_NO_DISPLAY;
}

bool renders_in_software() {
    return is_software_renderer(gl::renderer_name());
}

bool is_software_renderer(const std::string& name) {
    return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader"},
                               [&](const char* word) { return name.find(word) != std::string::npos; });
}

}  // namespace floof
