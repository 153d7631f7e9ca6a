#pragma once

#include <memory>
#include <optional>

#include "gl/premultiplier.h"
#include "output/windows/direct3d.h"

namespace floof {

/// The functions of WGL_NV_DX_interop2, which all three makers of graphics cards offer.
struct InteropFunctions {
    HANDLE(WINAPI* open_device)(void* device) = nullptr;
    BOOL(WINAPI* close_device)(HANDLE device) = nullptr;
    HANDLE(WINAPI* register_object)(HANDLE device, void* object, GLuint name, GLenum type, GLenum access) = nullptr;
    BOOL(WINAPI* unregister_object)(HANDLE device, HANDLE object) = nullptr;
    BOOL(WINAPI* lock)(HANDLE device, GLint count, HANDLE* objects) = nullptr;
    BOOL(WINAPI* unlock)(HANDLE device, GLint count, HANDLE* objects) = nullptr;
};

/// Those of the current context's driver, if it has them.
std::optional<InteropFunctions> find_interop_functions();

/// Lets OpenGL draw into a Direct3D texture. One context must be current for all of its life. Each call throws Error if
/// the driver refuses, as when the two are on different GPUs.
class InteropTarget {
public:
    InteropTarget(const InteropFunctions& functions, ID3D11Device& device, ID3D11Texture2D& texture);

    /// `straight` must have the texture's size.
    void draw_premultiplied(const gl::Texture& straight);

private:
    const InteropFunctions functions_;
    const Premultiplier premultiplier_;
    std::shared_ptr<void> device_;
    gl::Texture texture_;
    std::shared_ptr<void> link_;
    gl::Framebuffer target_;
};

}  // namespace floof
