#pragma once

#include "os/windows/com.h"
// It needs windows.h first.
#include <d3d11.h>

namespace floof {

/// A Direct3D 11 device on the GPU that Windows has chosen for the program.
struct Direct3d {
    /// Throws Error if there is none.
    Direct3d();

    os::ComPtr<ID3D11Device> device;
    os::ComPtr<ID3D11DeviceContext> context;
};

/// Throws Error, which says that Direct3D cannot do `what`.
void require_direct3d(HRESULT result, std::string_view what);

}  // namespace floof
