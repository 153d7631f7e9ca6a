#include "platform/gl_driver.h"

#include <array>
#include <future>
#include <map>
#include <mutex>

#include "core/error.h"
#include "os/environment.h"
#include "platform/gpu_choice.h"
#include "platform/windows/hidden_window.h"

// WGL has no context without a window, so each has a hidden one, which it never draws to. Nor does it have displays:
// Windows chooses one GPU for the whole program, and a display here only says which contexts belong together.

namespace floof {
namespace {

using CreateContext = HGLRC(WINAPI*)(HDC device, HGLRC shares_with, const int* attributes);

thread_local DWORD refusal = 0;

class Drawable {
public:
    Drawable() : device_(GetDC(window_.handle())) {
        const PIXELFORMATDESCRIPTOR format{.nSize = sizeof format,
                                           .nVersion = 1,
                                           .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                           .iPixelType = PFD_TYPE_RGBA,
                                           .cColorBits = 32};
        SetPixelFormat(device_, ChoosePixelFormat(device_, &format), &format);
    }

    HDC device() const { return device_; }

private:
    WindowThread window_;
    HDC device_;
};

struct Context {
    void* display = nullptr;
    std::unique_ptr<Drawable> drawable;
};

struct Contexts {
    std::mutex mutex;
    std::map<void*, Context> by_handle;
};

/// Never destroyed, as a static object may still own a context.
Contexts& contexts() {
    static auto* const all = new Contexts;
    return *all;
}

/// Only a context of the old kind can say where the function is that makes the new kind. Null if the driver lacks it.
CreateContext context_maker() {
    const auto find = [] {
        const Drawable drawable;
        HGLRC old = wglCreateContext(drawable.device());
        const PROC function = old != nullptr && wglMakeCurrent(drawable.device(), old) != FALSE
                                  ? wglGetProcAddress("wglCreateContextAttribsARB")
                                  : nullptr;
        wglMakeCurrent(nullptr, nullptr);
        wglDeleteContext(old);
        return reinterpret_cast<CreateContext>(reinterpret_cast<gl::Function>(function));
    };
    static const CreateContext function = std::async(std::launch::async, find).get();
    return function;
}

void* only_display() {
    static void* const display = [] {
        void* trial = driver::create_context(nullptr, ContextChecks::kNormal);
        if (trial == nullptr) {
            fail(
                "no graphics driver offers OpenGL 4.5; install the newest driver from the maker of your graphics card");
        }
        driver::destroy_context(nullptr, trial);
        return &contexts();
    }();
    return display;
}

}  // namespace

std::vector<std::string> list_gpus() {
    static const std::string name = driver::renderer_of(only_display());
    return {name};
}

void choose_gpu(std::string_view wanted) {
    try {
        find_gpu(list_gpus(), wanted);
    } catch (const Error& error) {
        fail("{}. To use another card, choose it for Floof in Windows' Settings, under System, Display, Graphics",
             error.what());
    }
}

std::optional<std::string> gpu_variable() {
    return std::nullopt;
}

bool is_gpu_chosen() {
    return false;
}

namespace driver {

bool is_egl() {
    return false;
}

void* create_context(void* display, ContextChecks checks, void* shares_with) {
    // From WGL_ARB_create_context.
    constexpr int kMajorVersion = 0x2091;
    constexpr int kMinorVersion = 0x2092;
    constexpr int kFlags = 0x2094;
    constexpr int kProfile = 0x9126;
    constexpr int kDebugFlag = 1;
    constexpr int kCoreProfile = 1;
    const std::array attributes = {kMajorVersion,
                                   4,
                                   kMinorVersion,
                                   5,
                                   kProfile,
                                   kCoreProfile,
                                   kFlags,
                                   checks == ContextChecks::kDebug ? kDebugFlag : 0,
                                   0};
    const CreateContext create = context_maker();
    auto drawable = std::make_unique<Drawable>();
    const std::lock_guard lock(contexts().mutex);
    HGLRC context =
        create != nullptr ? create(drawable->device(), static_cast<HGLRC>(shares_with), attributes.data()) : nullptr;
    refusal = GetLastError();
    if (context != nullptr) {
        contexts().by_handle[context] = {display, std::move(drawable)};
    }
    return context;
}

void destroy_context(void* /*display*/, void* context) {
    std::unique_lock lock(contexts().mutex);
    const auto outlives_context = contexts().by_handle.extract(context);
    lock.unlock();
    wglDeleteContext(static_cast<HGLRC>(context));
}

bool make_current(void* /*display*/, void* context) {
    const std::lock_guard lock(contexts().mutex);  // Some drivers fail one of two such calls that come at once.
    HDC device = context != nullptr ? contexts().by_handle.at(context).drawable->device() : nullptr;
    const bool is_current = wglMakeCurrent(device, static_cast<HGLRC>(context)) != FALSE;
    refusal = GetLastError();
    return is_current;
}

void* current_context() {
    return wglGetCurrentContext();
}

void* current_display() {
    const std::lock_guard lock(contexts().mutex);
    const auto ours = contexts().by_handle.find(current_context());
    return ours != contexts().by_handle.end() ? ours->second.display : wglGetCurrentDC();
}

gl::Function find_function(const char* name) {
    // Those of OpenGL 1.1 come from Windows itself, and not from the driver.
    const PROC oldest = GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
    return reinterpret_cast<gl::Function>(oldest != nullptr ? oldest : wglGetProcAddress(name));
}

std::string last_refusal() {
    return fmt::format("WGL error {:#x}", refusal);
}

void* main_display() {
    if (const std::string wanted = os::environment(kGpuVariable); !wanted.empty()) {
        choose_gpu(wanted);
    }
    return only_display();
}

void* second_display() {
    return only_display();
}

}  // namespace driver
}  // namespace floof
