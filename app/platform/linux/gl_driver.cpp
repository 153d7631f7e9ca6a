#include "platform/gl_driver.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>
#include <atomic>

#include "core/error.h"
#include "core/text.h"
#include "os/environment.h"
#include "platform/gpu_choice.h"

namespace floof {
namespace {

std::atomic<EGLDisplay> chosen_display{EGL_NO_DISPLAY};

struct Device {
    EGLDeviceEXT handle;
    bool is_nvidias;
};

std::vector<Device> egl_devices() {
    os::set_environment("EGL_LOG_LEVEL", "fatal", os::IfSet::kKeep);  // Mesa warns of each GPU that it does not find.
    const auto query_devices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    const auto query_string =
        reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
    std::array<EGLDeviceEXT, 16> handles{};
    EGLint count = 0;
    if (query_devices == nullptr || query_string == nullptr ||
        query_devices(handles.size(), handles.data(), &count) == EGL_FALSE) {
        return {};
    }
    std::vector<Device> devices;
    for (EGLDeviceEXT handle : std::span(handles).first(count)) {
        const char* extensions = query_string(handle, EGL_EXTENSIONS);
        devices.push_back({handle, extensions != nullptr && std::string_view(extensions).find("EGL_NV_device_cuda") !=
                                                                std::string_view::npos});
    }
    return devices;
}

/// Null unless it offers OpenGL 4.5.
EGLDisplay open_display(EGLenum platform, void* device) {
    EGLDisplay display = eglGetPlatformDisplay(platform, device, nullptr);
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
        return EGL_NO_DISPLAY;
    }
    EGLContext trial = driver::create_context(display, ContextChecks::kNormal);
    if (trial == EGL_NO_CONTEXT) {
        return EGL_NO_DISPLAY;
    }
    eglDestroyContext(display, trial);
    return display;
}

/// Mesa's surfaceless platform draws in software beside NVIDIA's own driver, so that driver leads. If one is
/// `taken`, it is the best other one that draws in software.
EGLDisplay best_display(EGLDisplay taken) {
    std::vector<std::pair<EGLenum, void*>> choices = {{EGL_PLATFORM_SURFACELESS_MESA, nullptr}};
    const bool software_wanted = asks_for_software(os::environment("LIBGL_ALWAYS_SOFTWARE"));
    auto leaders = 0;
    for (const Device& device : egl_devices()) {
        choices.emplace(device.is_nvidias && !software_wanted ? choices.begin() + leaders++ : choices.end(),
                        EGL_PLATFORM_DEVICE_EXT, device.handle);
    }
    for (const auto& [platform, device] : choices) {
        EGLDisplay display = open_display(platform, device);
        if (display != EGL_NO_DISPLAY && display != taken &&
            (taken == EGL_NO_DISPLAY || is_software_renderer(driver::renderer_of(display)))) {
            return display;
        }
    }
    return EGL_NO_DISPLAY;
}

struct Gpus {
    std::vector<std::string> names;
    std::vector<EGLDisplay> displays;
};

const Gpus& working_gpus() {
    static const Gpus gpus = [] {
        Gpus found;
        std::vector<std::string> plain_names;
        for (const Device& device : egl_devices()) {
            if (EGLDisplay display = open_display(EGL_PLATFORM_DEVICE_EXT, device.handle); display != EGL_NO_DISPLAY) {
                const std::string& name = plain_names.emplace_back(driver::renderer_of(display));
                const auto count = std::ranges::count(plain_names, name);
                found.names.push_back(count > 1 ? fmt::format("{} #{}", name, count) : name);
                found.displays.push_back(display);
            }
        }
        return found;
    }();
    return gpus;
}

}  // namespace

std::vector<std::string> list_gpus() {
    return working_gpus().names;
}

void choose_gpu(std::string_view wanted) {
    chosen_display = working_gpus().displays[find_gpu(working_gpus().names, wanted)];
}

std::optional<std::string> gpu_variable() {
    if (chosen_display == EGL_NO_DISPLAY) {
        return std::nullopt;
    }
    const auto& displays = working_gpus().displays;
    return fmt::format("{}={}", kGpuVariable,
                       std::ranges::find(displays, chosen_display.load()) - displays.begin() + 1);
}

bool is_gpu_chosen() {
    return chosen_display != EGL_NO_DISPLAY || !os::environment(kGpuVariable).empty();
}

namespace driver {

bool is_egl() {
    return true;
}

void* create_context(void* display, ContextChecks checks, void* shares_with) {
    const std::array<EGLint, 9> attributes = {EGL_CONTEXT_MAJOR_VERSION,
                                              4,
                                              EGL_CONTEXT_MINOR_VERSION,
                                              5,
                                              EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                              EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                              EGL_CONTEXT_OPENGL_DEBUG,
                                              checks == ContextChecks::kDebug ? EGL_TRUE : EGL_FALSE,
                                              EGL_NONE};
    eglBindAPI(EGL_OPENGL_API);
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, shares_with, attributes.data());
}

void destroy_context(void* display, void* context) {
    eglDestroyContext(display, context);
}

bool make_current(void* display, void* context) {
    eglBindAPI(EGL_OPENGL_API);  // Each thread has its own choice of API.
    return eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE;
}

void* current_context() {
    return eglGetCurrentContext();
}

void* current_display() {
    return eglGetCurrentDisplay();
}

gl::Function find_function(const char* name) {
    return eglGetProcAddress(name);
}

std::string last_refusal() {
    return fmt::format("EGL error {:#x}", eglGetError());
}

void* main_display() {
    static EGLDisplay display = [] {
        if (chosen_display == EGL_NO_DISPLAY && is_gpu_chosen()) {
            try {
                choose_gpu(os::environment(kGpuVariable));
            } catch (const Error& error) {
                fail("{}: {}", kGpuVariable, error.what());
            }
        }
        EGLDisplay best = is_gpu_chosen() ? chosen_display.load() : best_display(EGL_NO_DISPLAY);
        if (best == EGL_NO_DISPLAY) {
            fail(
                "no graphics driver offers OpenGL 4.5 through EGL; update the driver, or install libegl-mesa0 and "
                "libgl1-mesa-dri and set LIBGL_ALWAYS_SOFTWARE=1");
        }
        return best;
    }();
    return display;
}

void* second_display() {
    static EGLDisplay other = best_display(main_display());
    return other != EGL_NO_DISPLAY ? other : main_display();
}

}  // namespace driver
}  // namespace floof
