#pragma once

#include "platform/headless_context.h"

// For this module alone. The pointers are EGL's displays and contexts. A display is never terminated once it works, as
// that would end every thread's contexts.
namespace floof::egl {

/// Null if the driver refuses.
void* create_context(void* display, ContextChecks checks, void* shares_with = nullptr);

/// That of the chosen GPU, or else the best one. Throws Error if none offers OpenGL 4.5.
void* main_display();

/// The name of its GPU.
const std::string& main_renderer();

/// Another one that draws in software, if there is one.
void* second_display();

}  // namespace floof::egl
