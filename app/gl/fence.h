#pragma once

#include <glad/gl.h>

#include <chrono>
#include <memory>
#include <thread>
#include <type_traits>

#include "os/thread.h"

namespace floof::gl {

/// A point in a context's commands. Until set() it counts as passed.
class Fence {
public:
    /// Marks the present point, and hands all the commands before it to the driver.
    void set();

    bool has_passed() const;
    void wait() const;

    /// Has the current context's later commands wait for it, without holding up this thread.
    void hold_back_gpu() const;

private:
    struct Delete {
        void operator()(GLsync sync) const { glDeleteSync(sync); }
    };

    bool passes_within(GLuint64 nanoseconds) const;

    std::unique_ptr<std::remove_pointer_t<GLsync>, Delete> sync_;
};

/// Waits for a fence by asking after it, as some drivers spin in their own wait.
template <typename HasPassed>
void poll_until(const HasPassed& has_passed) {
    while (!has_passed()) {
        os::sleep_briefly(std::chrono::microseconds(500));
    }
}

}  // namespace floof::gl
