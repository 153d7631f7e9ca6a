// "Floof Studio.exe": the same program as floof.exe, but Windows opens no console for it.
#include <cstdio>

#include "cli/program.h"
#include "os/windows/win32.h"

namespace {

void show_failure(std::string_view message) {
    floof::log_error(message);
    MessageBoxW(nullptr, floof::os::widen(message).c_str(), L"Floof", MB_OK | MB_ICONERROR | MB_SETFOREGROUND);
}

}  // namespace

int main(int argc, char** argv) {
    for (std::FILE* stream : {stdout, stderr}) {
        if (_fileno(stream) < 0) {
            std::freopen("NUL", "w", stream);
        }
    }
    // The studio starts it for a report, and shows any failure itself.
    const bool is_doctor = argc > 1 && std::string_view(argv[1]) == "doctor";
    return is_doctor ? floof::run_program(argc, argv) : floof::run_program(argc, argv, show_failure);
}
