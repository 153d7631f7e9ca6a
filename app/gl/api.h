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

}  // namespace floof::gl
