#include "platform/headless_context.h"

#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <future>
#include <mutex>
#include <string>
#include <utility>

#include "core/error.h"
#include "core/log.h"
#include "gl/api.h"
#include "os/thread.h"
#include "platform/gl_driver.h"
#include "platform/gpu_choice.h"

namespace floof {
namespace {

/// Where contexts are made, and what they share objects with.
struct Home {
    void* display = nullptr;
    void* shares_with = nullptr;
};

std::mutex home_mutex;
Home window_home;

// Contexts that share their objects have the same number.
constexpr int kShareGroupOfWindow = 1;
std::atomic<int> last_share_group = kShareGroupOfWindow;
thread_local int current_share_group = 0;

Home current_home() {
    const std::lock_guard lock(home_mutex);
    return window_home.display != nullptr ? window_home : Home{driver::main_display()};
}

[[noreturn]] void fail_refused() {
    fail("the graphics driver refused an OpenGL context ({}); close other programs, or update it",
         driver::last_refusal());
}

}  // namespace

HeadlessContext::HeadlessContext(ContextChecks checks, void* display, void* shares_with)
    : checks_(checks),
      display_(display),
      context_(driver::create_context(display, checks, shares_with)),
      share_group_(shares_with != nullptr ? kShareGroupOfWindow : ++last_share_group) {
    if (context_ == nullptr) {
        fail_refused();
    }
}

HeadlessContext::HeadlessContext(ContextChecks checks)
    : HeadlessContext(checks, current_home().display, current_home().shares_with) {
    make_current();
}

HeadlessContext::~HeadlessContext() {
    release();
    driver::destroy_context(display_, context_);
}

std::unique_ptr<HeadlessContext> HeadlessContext::sharing_with_current() {
    if (driver::current_context() == nullptr || driver::current_display() != current_home().display) {
        return nullptr;
    }
    const ContextChecks checks =
        glIsEnabled(GL_DEBUG_OUTPUT_SYNCHRONOUS) == GL_TRUE ? ContextChecks::kDebug : ContextChecks::kNormal;
    std::unique_ptr<HeadlessContext> context(
        new HeadlessContext(checks, driver::current_display(), driver::current_context()));
    context->share_group_ = current_share_group;
    return context;
}

std::unique_ptr<HeadlessContext> HeadlessContext::in_background() {
    auto context = std::make_unique<HeadlessContext>();
    if (!renders_in_software()) {
        return context;
    }
    context.reset();
    os::lower_thread_priority(os::Yielding::kSomewhat);
    // llvmpipe starts a pool for each display.
    context.reset(new HeadlessContext(ContextChecks::kNormal, driver::second_display(), nullptr));
    context->make_current();
    return context;
}

void HeadlessContext::make_current() const {
    if (!driver::make_current(display_, context_)) {
        fail_refused();
    }
    current_share_group = share_group_;
    gl::start(driver::find_function);
    if (checks_ == ContextChecks::kDebug) {
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    }
}

bool HeadlessContext::shares_with_current() const {
    return driver::current_context() != nullptr && share_group_ == current_share_group;
}

void HeadlessContext::release() const {
    if (driver::current_context() == context_) {
        driver::make_current(display_, nullptr);
    }
}

std::function<std::shared_ptr<void>()> context_for_jobs() {
    // It is made here, because threads that the driver starts for it would inherit a job thread's low priority.
    std::shared_ptr<HeadlessContext> context;
    try {
        context = HeadlessContext::sharing_with_current();
    } catch (const Error& error) {
        log_info(fmt::format("{}; meanwhile the frame loop uploads new fur itself", error.what()));
    }
    if (!context) {
        return nullptr;
    }
    return [context] {
        context->make_current();
        return std::shared_ptr<void>(context.get(), [context](void* /*same*/) { context->release(); });
    };
}

std::string headless_renderer() {
    static const std::string name = driver::renderer_of(driver::main_display());
    return name;
}

WindowSharing::WindowSharing() {
    const Home window{driver::current_display(), driver::current_context()};
    if (window.shares_with == nullptr || gl::renderer_name() != headless_renderer()) {
        return;
    }
    // The name does not tell which of two equal cards has the window.
    if (is_gpu_chosen() && std::ranges::count(list_gpus(), gl::renderer_name() + " #2") > 0) {
        return;
    }
    // WGL shares nothing with a context that another thread has current, so the others share with one that never is.
    const Home anchor{window.display,
                      driver::create_context(window.display, ContextChecks::kNormal, window.shares_with)};
    if (anchor.shares_with == nullptr) {
        return;
    }
    const auto can_draw_unseen = [&] {
        void* trial = driver::create_context(anchor.display, ContextChecks::kNormal, anchor.shares_with);
        if (trial == nullptr) {
            return false;
        }
        const bool works = driver::make_current(anchor.display, trial);
        driver::make_current(anchor.display, nullptr);
        driver::destroy_context(anchor.display, trial);
        return works;
    };
    if (std::async(std::launch::async, can_draw_unseen).get()) {
        const std::lock_guard lock(home_mutex);
        window_home = anchor;
    } else {
        driver::destroy_context(anchor.display, anchor.shares_with);
    }
}

WindowSharing::~WindowSharing() {
    const std::lock_guard lock(home_mutex);
    if (const Home anchor = std::exchange(window_home, {}); anchor.display != nullptr) {
        driver::destroy_context(anchor.display, anchor.shares_with);
    }
}

bool shares_with_window() {
    const std::lock_guard lock(home_mutex);
    return window_home.display != nullptr;
}

bool renders_in_software() {
    return is_software_renderer(gl::renderer_name());
}

bool is_software_renderer(const std::string& name) {
    return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader"},
                               [&](const char* word) { return name.find(word) != std::string::npos; });
}

}  // namespace floof
