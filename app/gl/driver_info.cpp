#include "gl/driver_info.h"

#include <glad/gl.h>

namespace floof::gl {

DriverInfo describe_driver() {
    const auto text = [](GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); };
    return {text(GL_VENDOR), text(GL_VERSION), text(GL_SHADING_LANGUAGE_VERSION)};
}

}  // namespace floof::gl
