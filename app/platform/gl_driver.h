#pragma once

#include "gl/api.h"
#include "platform/headless_context.h"

// For this module alone: EGL on Linux, and WGL on Windows. Contexts can share objects only within one display. A
// display is never closed once it works, as that would end every thread's contexts.
namespace floof::driver {

/// Whether this is EGL, which a window must then use too if it is to share objects.
bool is_egl();

/// OpenGL 4.5 core. Null if the driver refuses.
void* create_context(void* display, ContextChecks checks, void* shares_with = nullptr);
void destroy_context(void* display, void* context);

/// With a null context, the calling thread has none. False if the driver refuses.
bool make_current(void* display, void* context);

/// The calling thread's, which may be a window's; null if it has none.
void* current_context();
void* current_display();

gl::Function find_function(const char* name);

/// Why the driver last refused this thread, such as "EGL error 0x3002".
std::string last_refusal();

/// That of the chosen GPU, or else the best one. Throws Error if none offers OpenGL 4.5.
void* main_display();

/// Another one that draws in software, if there is one.
void* second_display();

/// The name of its GPU. It is asked on another thread, as this one may have a context.
std::string renderer_of(void* display);

}  // namespace floof::driver
