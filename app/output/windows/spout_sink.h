#pragma once

#include <functional>

#include "output/sink_spec.h"
#include "output/windows/gl_interop.h"

namespace floof {

/// The two things that Spout needs of a real driver, and that tests must stand in for.
struct SpoutDriver {
    /// The handle by which other programs open the texture. Throws Error if there is none.
    std::function<HANDLE(ID3D11Texture2D&)> share;
    std::function<std::optional<InteropFunctions>()> find_interop;
};

/// Throws Error, which offers the browser source, if textures cannot be shared.
std::unique_ptr<FrameSink> open_spout(const SinkSpec& spec, SpoutDriver driver);

}  // namespace floof
