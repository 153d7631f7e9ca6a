#include "support/system.h"

#include <array>
#include <bit>

#include "os/windows/win32.h"

namespace floof::test {

bool can_make_links() {
    return false;
}

std::shared_ptr<void> fill_disk() {
    return nullptr;
}

double cpu_seconds() {
    std::array<FILETIME, 4> times{};  // When it began and ended, then its time in the kernel and outside.
    GetProcessTimes(GetCurrentProcess(), times.data(), &times[1], &times[2], &times[3]);
    return static_cast<double>(std::bit_cast<std::uint64_t>(times[2]) + std::bit_cast<std::uint64_t>(times[3])) / 1e7;
}

bool has_second_loopback() {
    return GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") == nullptr;
}

bool has_debian_tools() {
    return false;
}

}  // namespace floof::test
