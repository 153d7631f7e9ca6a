#pragma once

#include <glad/gl.h>

#include <string_view>

namespace floof::gl {

/// A value of the context that is one integer, such as GL_DEPTH_FUNC.
inline GLint get(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

/// The same for one of a row of draw buffers, units or bindings.
inline GLint get(GLenum name, GLuint index) {
    GLint value = 0;
    glGetIntegeri_v(name, index, &value);
    return value;
}

inline bool has_extension(std::string_view name) {
    for (GLint index = get(GL_NUM_EXTENSIONS) - 1; index >= 0; --index) {
        if (name == reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, index))) {
            return true;
        }
    }
    return false;
}

inline void set_enabled(GLenum capability, bool on) {
    (on ? glEnable : glDisable)(capability);
}

}  // namespace floof::gl
