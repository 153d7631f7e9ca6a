#include "platform/gl_driver.h"

#include <glad/gl.h>

#include <future>

namespace floof::driver {

std::string renderer_of(void* display) {
    const auto ask = [display] {
        void* context = create_context(display, ContextChecks::kNormal);
        if (context == nullptr) {
            return std::string("unnamed");
        }
        const GLubyte* name = make_current(display, context)
                                  ? reinterpret_cast<PFNGLGETSTRINGPROC>(find_function("glGetString"))(GL_RENDERER)
                                  : nullptr;
        std::string text = name != nullptr ? reinterpret_cast<const char*>(name) : "unnamed";
        make_current(display, nullptr);
        destroy_context(display, context);
        return text;
    };
    return std::async(std::launch::async, ask).get();
}

}  // namespace floof::driver
