#pragma once

#include <glad/gl.h>

#include <cstddef>

// These count themselves in command_counts().
namespace floof::gl {

/// Runs the compute program that is in use.
void dispatch(std::size_t groups);

/// Lets what follows see what compute programs have written, in the ways that `uses` names.
void barrier(GLbitfield uses = GL_TEXTURE_FETCH_BARRIER_BIT);

void flush();

}  // namespace floof::gl
