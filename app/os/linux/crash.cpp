#include "os/crash.h"

#include <execinfo.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <string_view>

#include "os/linux/descriptor.h"

namespace floof::os {
namespace {

struct FatalSignal {
    int number;
    std::string_view cause;
    struct sigaction earlier;
};

/// Made before any crash and never destroyed, as a signal handler may not allocate, and exit() can crash too.
struct CrashNote {
    std::string file;
    std::string heading;
    pid_t owner = getpid();
    std::atomic_flag is_written;
    std::array<FatalSignal, 5> signals = {{{SIGSEGV, "A bad memory access (SIGSEGV)\n", {}},
                                           {SIGBUS, "A bad memory access (SIGBUS)\n", {}},
                                           {SIGILL, "An illegal instruction (SIGILL)\n", {}},
                                           {SIGFPE, "An arithmetic fault (SIGFPE)\n", {}},
                                           {SIGABRT, "An internal error (SIGABRT)\n", {}}}};
    std::array<char, 1U << 16U> stack{};  ///< For the handler, if the main thread's own has overflowed.
};

CrashNote* crash_note = nullptr;

void write_note(std::string_view cause) {
    const Handle file(open(crash_note->file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR));
    if (file && write_all(file, crash_note->heading) && write_all(file, cause)) {
        std::array<void*, 48> calls{};
        backtrace_symbols_fd(calls.data(), backtrace(calls.data(), calls.size()), descriptor(file));
    }
}

void on_fatal_signal(int number, siginfo_t* info, void* /*context*/) {
    for (const FatalSignal& fatal : crash_note->signals) {
        if (fatal.number != number) {
            continue;
        }
        // A forked child's crash is for its parent to report.
        if (getpid() == crash_note->owner && !crash_note->is_written.test_and_set()) {
            write_note(fatal.cause);
        }
        sigaction(number, &fatal.earlier, nullptr);
    }
    // A fault comes again by itself on return, with its own address for a core dump. A signal that was sent does not.
    if (info->si_code <= 0) {
        raise(number);
    }
}

}  // namespace

void note_crashes(const std::filesystem::path& file, const std::string& heading) {
    crash_note = new CrashNote{file.string(), heading + '\n'};
    void* call = nullptr;
    backtrace(&call, 1);  // Its first use loads a library, which a handler must not do.
    if (stack_t present{}; sigaltstack(nullptr, &present) == 0 && (present.ss_flags & SS_DISABLE) != 0) {
        const stack_t spare{.ss_sp = crash_note->stack.data(), .ss_size = crash_note->stack.size()};
        sigaltstack(&spare, nullptr);
    }
    struct sigaction action{};
    action.sa_sigaction = on_fatal_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (FatalSignal& fatal : crash_note->signals) {
        sigaction(fatal.number, &action, &fatal.earlier);
    }
}

}  // namespace floof::os
