#include "gl/api.h"

#include <glad/gl.h>

#include <atomic>
#include <mutex>
#include <utility>

#include "core/error.h"
#include "core/log.h"

namespace floof::gl {
namespace {

std::mutex errors_mutex;
std::vector<std::string> errors;
std::atomic<std::uint64_t> created{0};

void GLAD_API_PTR on_message(GLenum source, GLenum type, GLuint /*id*/, GLenum /*severity*/, GLsizei /*length*/,
                             const GLchar* message, const void* /*user*/) {
    // Program reports compiler faults itself, with the shader's name.
    if (source == GL_DEBUG_SOURCE_SHADER_COMPILER ||
        (type != GL_DEBUG_TYPE_ERROR && type != GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR)) {
        return;
    }
    constexpr std::size_t kMostKept = 20;  // A fault in the frame loop repeats for ever.
    const std::lock_guard lock(errors_mutex);
    if (errors.size() < kMostKept) {
        errors.emplace_back(message);
        log_warning("OpenGL: " + errors.back());
    }
}

}  // namespace

void start(FunctionLoader loader) {
    // The pointers are global, and another thread may be drawing through them, so they are written only once.
    static std::once_flag loaded;
    std::call_once(loaded, [&] {
        if (floof_gladLoadGL(loader) == 0 || floof_GLAD_GL_VERSION_4_5 == 0) {
            fail("this graphics driver lacks OpenGL 4.5; update it, or on Linux set LIBGL_ALWAYS_SOFTWARE=1");
        }
    });
    glEnable(GL_DEBUG_OUTPUT);
    glDebugMessageCallback(on_message, nullptr);
}

std::vector<std::string> take_errors() {
    const std::lock_guard lock(errors_mutex);
    return std::exchange(errors, {});
}

std::string renderer_name() {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

void finish() {
    glFinish();
}

std::uint64_t objects_created() {
    return created;
}

void count_created_object() {
    ++created;
}

}  // namespace floof::gl
