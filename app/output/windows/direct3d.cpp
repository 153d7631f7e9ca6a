#include "output/windows/direct3d.h"

#include "core/error.h"

namespace floof {

Direct3d::Direct3d() {
    require_direct3d(D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, D3D11_CREATE_DEVICE_BGRA_SUPPORT,
                                       nullptr, 0, D3D11_SDK_VERSION, &device, nullptr, &context),
                     "start");
}

void require_direct3d(HRESULT result, std::string_view what) {
    if (FAILED(result)) {
        fail("Direct3D 11 cannot {} (error {:#x})", what, static_cast<std::uint32_t>(result));
    }
}

}  // namespace floof
