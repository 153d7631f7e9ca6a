#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace floof::gl {

using Function = void (*)();
using FunctionLoader = Function (*)(const char* name);

/// Call once for each context, while it is current. Throws Error unless it offers OpenGL 4.5.
/// From then on the context's errors are logged, and kept for take_errors().
void start(FunctionLoader loader);

/// The errors and undefined behaviour that any context has reported since the last call.
std::vector<std::string> take_errors();

/// Such as "llvmpipe (LLVM 15.0.6, 256 bits)".
std::string renderer_name();

/// Waits until the current context has done all its work.
void finish();

/// How many objects, shaders and programs Floof has made so far. A steady frame loop leaves it unchanged.
std::uint64_t objects_created();

void count_created_object();

/// The calls that make a GPU's work wait, and that cost as much on a fast card as on a slow one.
struct CommandCounts {
    std::uint64_t dispatches = 0;
    std::uint64_t barriers = 0;
    std::uint64_t flushes = 0;

    CommandCounts operator-(const CommandCounts& earlier) const {
        return {dispatches - earlier.dispatches, barriers - earlier.barriers, flushes - earlier.flushes};
    }
    bool operator==(const CommandCounts&) const = default;
};

/// How many Floof has made on the calling thread so far.
CommandCounts command_counts();

}  // namespace floof::gl
