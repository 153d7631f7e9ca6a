#include "gl/commands.h"

#include "gl/api.h"

namespace floof::gl {
namespace {

thread_local CommandCounts counts;

}  // namespace

CommandCounts command_counts() {
    return counts;
}

void dispatch(std::size_t groups) {
    glDispatchCompute(static_cast<GLuint>(groups), 1, 1);
    ++counts.dispatches;
}

void barrier(GLbitfield uses) {
    glMemoryBarrier(uses);
    ++counts.barriers;
}

void flush() {
    glFlush();
    ++counts.flushes;
}

}  // namespace floof::gl
