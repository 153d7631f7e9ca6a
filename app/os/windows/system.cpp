#include "os/system.h"

#include <fmt/core.h>

#include <array>

#include "os/module.h"
#include "os/windows/win32.h"

namespace floof::os {

SystemInfo describe_system() {
    // GetVersionEx() gives only the newest version that a program's manifest names.
    OSVERSIONINFOW version{.dwOSVersionInfoSize = sizeof version};
    reinterpret_cast<LONG(WINAPI*)(OSVERSIONINFOW*)>(load_function("ntdll.dll", "RtlGetVersion"))(&version);
    constexpr DWORD kFirstBuildOf11 = 22000;
    const bool is_wine = GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr;

    std::array<wchar_t, 256> processor{};
    DWORD size = sizeof processor;
    RegGetValueW(HKEY_LOCAL_MACHINE, LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", L"ProcessorNameString",
                 RRF_RT_REG_SZ, nullptr, processor.data(), &size);
    MEMORYSTATUSEX memory{.dwLength = sizeof memory};
    GlobalMemoryStatusEx(&memory);
    return {.name = fmt::format("Windows{}{}",
                                version.dwMajorVersion < 10                ? ""
                                : version.dwBuildNumber >= kFirstBuildOf11 ? " 11"
                                                                           : " 10",
                                is_wine ? ", under Wine" : ""),
            .kernel = fmt::format("NT {}.{}.{}", version.dwMajorVersion, version.dwMinorVersion, version.dwBuildNumber),
            .processor = narrow(processor.data()),
            .memory_bytes = memory.ullTotalPhys};
}

std::string install_advice(const std::string& /*package*/) {
    return "install Floof again";
}

}  // namespace floof::os
