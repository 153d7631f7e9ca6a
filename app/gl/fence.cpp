#include "gl/fence.h"

#include "gl/commands.h"

namespace floof::gl {

void Fence::set() {
    sync_.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
    flush();
}

bool Fence::passes_within(GLuint64 nanoseconds) const {
    return !sync_ || glClientWaitSync(sync_.get(), 0, nanoseconds) != GL_TIMEOUT_EXPIRED;
}

bool Fence::has_passed() const {
    return passes_within(0);
}

void Fence::wait() const {
    constexpr GLuint64 kOneSecond = 1'000'000'000;
    while (!passes_within(kOneSecond)) {
    }
}

void Fence::hold_back_gpu() const {
    if (sync_) {
        glWaitSync(sync_.get(), 0, GL_TIMEOUT_IGNORED);
    }
}

}  // namespace floof::gl
