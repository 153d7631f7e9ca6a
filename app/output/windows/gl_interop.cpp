#include "output/windows/gl_interop.h"

#include <functional>

#include "core/error.h"

namespace floof {
namespace {

template <typename Function>
bool find_wgl_function(const char* name, Function& function) {
    function = reinterpret_cast<Function>(reinterpret_cast<void (*)()>(wglGetProcAddress(name)));
    return function != nullptr;
}

void require_interop(bool succeeded) {
    if (!succeeded) {
        const DWORD cause = GetLastError();
        fail("OpenGL cannot draw into a Direct3D texture (error {:#x})", cause);
    }
}

}  // namespace

std::optional<InteropFunctions> find_interop_functions() {
    InteropFunctions functions;
    const bool has_all = find_wgl_function("wglDXOpenDeviceNV", functions.open_device) &&
                         find_wgl_function("wglDXCloseDeviceNV", functions.close_device) &&
                         find_wgl_function("wglDXRegisterObjectNV", functions.register_object) &&
                         find_wgl_function("wglDXUnregisterObjectNV", functions.unregister_object) &&
                         find_wgl_function("wglDXLockObjectsNV", functions.lock) &&
                         find_wgl_function("wglDXUnlockObjectsNV", functions.unlock);
    return has_all ? std::optional(functions) : std::nullopt;
}

InteropTarget::InteropTarget(const InteropFunctions& functions, ID3D11Device& device, ID3D11Texture2D& texture)
    : functions_(functions) {
    HANDLE opened = functions_.open_device(&device);
    require_interop(opened != nullptr);
    device_.reset(opened, functions_.close_device);

    D3D11_TEXTURE2D_DESC description{};
    texture.GetDesc(&description);
    texture_ = gl::Texture::without_storage("shared picture", {description.Width, description.Height});
    constexpr GLenum kReadWrite = 1;  // WGL_ACCESS_READ_WRITE_NV, which is what Spout itself asks drivers for.
    HANDLE link = functions_.register_object(opened, &texture, texture_.id(), GL_TEXTURE_2D, kReadWrite);
    require_interop(link != nullptr);
    link_.reset(link,
                [opened, unregister = functions_.unregister_object](HANDLE object) { unregister(opened, object); });
}

void InteropTarget::draw_premultiplied(const gl::Texture& straight) {
    HANDLE link = link_.get();
    require_interop(functions_.lock(device_.get(), 1, &link) != FALSE);
    std::unique_ptr<HANDLE, std::function<void(HANDLE*)>> locked(
        &link, [this](HANDLE* object) { functions_.unlock(device_.get(), 1, object); });
    if (target_.id() == 0) {  // The texture has storage only while it is locked.
        target_ = gl::Framebuffer("shared picture", &texture_, nullptr);
    }
    premultiplier_.copy(straight, target_);
}

}  // namespace floof
