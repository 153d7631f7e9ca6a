#pragma once

#include "os/windows/win32.h"
// They need windows.h first.
#include <objbase.h>
#include <wrl/client.h>

namespace floof::os {

using Microsoft::WRL::ComPtr;

/// Null if Windows has no such object. Unless the calling thread has chosen an apartment, any thread may use it.
template <typename Interface>
ComPtr<Interface> create_com_object(const CLSID& kind) {
    [[maybe_unused]] static const HRESULT started = [] {
        CO_MTA_USAGE_COOKIE kept_for_good = nullptr;
        return CoIncrementMTAUsage(&kept_for_good);
    }();
    ComPtr<Interface> object;
    CoCreateInstance(kind, nullptr, CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&object));
    return object;
}

struct FreeTaskMemory {
    void operator()(void* memory) const { CoTaskMemFree(memory); }
};

/// Takes over text that a COM call has allocated; empty if it is null.
inline std::wstring take_com_text(wchar_t* text) {
    const std::unique_ptr<wchar_t, FreeTaskMemory> owned(text);
    return text != nullptr ? text : L"";
}

}  // namespace floof::os
