#include "os/windows/privacy.h"

#include <array>

#include "os/windows/win32.h"

namespace floof::os {

bool is_forbidden_by_privacy(std::wstring_view kind) {
    const auto denies = [](HKEY root, const std::wstring& key) {
        std::array<wchar_t, 16> value{};
        DWORD size = sizeof value;
        return RegGetValueW(root, key.c_str(), L"Value", RRF_RT_REG_SZ, nullptr, value.data(), &size) ==
                   ERROR_SUCCESS &&
               std::wstring_view(value.data()) == L"Deny";
    };
    const std::wstring key =
        LR"(Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\)" + std::wstring(kind);
    return denies(HKEY_LOCAL_MACHINE, key) || denies(HKEY_CURRENT_USER, key) ||
           denies(HKEY_CURRENT_USER, key + LR"(\NonPackaged)");
}

}  // namespace floof::os
