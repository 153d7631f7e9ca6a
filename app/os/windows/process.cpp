#include "os/process.h"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <new>
#include <set>

#include "os/folders.h"
#include "os/utf8.h"
#include "os/windows/command_text.h"
#include "os/windows/win32.h"
// It needs windows.h first.
#include <psapi.h>

namespace floof::os {
namespace {

/// Codes from here up are those of exceptions.
constexpr DWORD kFirstCrashCode = 0xC0000000;
constexpr DWORD kEndedCode = 0xC000013A;  // As after Ctrl-C.
constexpr DWORD kAbortedCode = 0xC0000409;

/// Standard input, output and error as a child is to have them. Null is NUL.
using StandardStreams = std::array<const Handle*, 3>;

struct PipeEnds {
    Handle reading;
    Handle writing;
};

PipeEnds make_pipe() {
    // A wait for room lasts a tick of the system's timer, so the pipe must hold a whole picture. It takes memory only
    // for what it holds.
    constexpr DWORD kCapacity = 16U << 20U;
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    require_success(CreatePipe(&reading, &writing, nullptr, kCapacity) != FALSE);
    return {own(reading), own(writing)};
}

/// Unlike a pipe, it never makes its writer wait. Writes go to its end, wherever a reader has left the position.
Handle make_temporary_file(std::string_view content) {
    static std::atomic<int> count = 0;
    const std::filesystem::path path = std::filesystem::temp_directory_path() /
                                       ("floof-" + std::to_string(process_id()) + "-" + std::to_string(++count));
    const std::wstring name = extended_path(path);
    Handle file = own(CreateFileW(name.c_str(), GENERIC_READ | FILE_APPEND_DATA, 0, nullptr, CREATE_ALWAYS,
                                  FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    require_success(file && write_all(file, content) &&
                    SetFilePointerEx(native(file), {}, nullptr, FILE_BEGIN) != FALSE);
    return file;
}

Handle duplicate(HANDLE handle, bool inheritable) {
    HANDLE copy = nullptr;
    DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, inheritable ? TRUE : FALSE,
                    DUPLICATE_SAME_ACCESS);
    return own(copy);
}

std::filesystem::path program_named(const std::string& word) {
    std::filesystem::path program = to_path(word);
    if (!program.has_parent_path()) {
        const std::optional<std::filesystem::path> found = find_program(word);
        if (!found) {
            throw std::system_error(make_error_code(std::errc::no_such_file_or_directory));
        }
        return *found;
    }
    // Windows would have a shell read the arguments of a batch file.
    return _wcsicmp(program.extension().c_str(), L".exe") == 0 ? program : program += L".exe";
}

/// Lets a child inherit its three streams, and none of the handles that other threads are making for their children.
class InheritedStreams {
public:
    InheritedStreams(const StandardStreams& streams, bool shares_ours) {
        const Handle nowhere = open_existing(LR"(\\.\NUL)", GENERIC_READ | GENERIC_WRITE);
        for (std::size_t index = 0; index < streams.size(); ++index) {
            HANDLE given = shares_ours                 ? GetStdHandle(STD_INPUT_HANDLE - index)
                           : streams[index] != nullptr ? native(*streams[index])
                                                       : nullptr;
            const bool exists = given != nullptr && given != INVALID_HANDLE_VALUE;
            copies_[index] = duplicate(exists ? given : native(nowhere), /*inheritable=*/true);
            handles_[index] = native(copies_[index]);
        }
        SIZE_T size = 0;
        InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
        list_.resize(size);
        start.StartupInfo = {.cb = sizeof start,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = handles_[0],
                             .hStdOutput = handles_[1],
                             .hStdError = handles_[2]};
        start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(list_.data());
        require_success(InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size) != FALSE &&
                        UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                                  static_cast<void*>(handles_.data()), sizeof handles_, nullptr,
                                                  nullptr) != FALSE);
    }
    ~InheritedStreams() { DeleteProcThreadAttributeList(start.lpAttributeList); }
    InheritedStreams(const InheritedStreams&) = delete;
    InheritedStreams& operator=(const InheritedStreams&) = delete;

    STARTUPINFOEXW start{};

private:
    std::array<Handle, 3> copies_;
    std::array<HANDLE, 3> handles_{};
    std::vector<std::byte> list_;
};

std::set<std::string>& served_tasks() {
    static std::set<std::string> names;
    return names;
}

[[noreturn]] void end_at_once(DWORD code) {
    TerminateProcess(GetCurrentProcess(), code);
    std::abort();
}

/// The child's side of a task.
[[noreturn]] void run_task(const Task& task, const std::string& argument) noexcept {
    const Handle reply = duplicate(GetStdHandle(STD_OUTPUT_HANDLE), /*inheritable=*/false);
    // What a library prints must not mix with the reply, and a crash must open no dialog.
    _dup2(_open("NUL", _O_WRONLY), _fileno(stdout));
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter([](EXCEPTION_POINTERS* /*fault*/) -> LONG { end_at_once(kAbortedCode); });
    std::signal(SIGABRT, [](int /*number*/) { end_at_once(kAbortedCode); });  // NOLINT(bugprone-signal-handler)
    std::set_new_handler([] { end_at_once(kTaskOutOfMemory); });
    try {
        LARGE_INTEGER size{};
        GetFileSizeEx(GetStdHandle(STD_INPUT_HANDLE), &size);
        std::string input(size.QuadPart, '\0');
        Pipe(own(GetStdHandle(STD_INPUT_HANDLE))).read(std::as_writable_bytes(std::span(input)));
        end_at_once(write_all(reply, task.run(argument, input)) ? 0 : 1);
    } catch (const std::bad_alloc&) {
        end_at_once(kTaskOutOfMemory);
    }
}

}  // namespace

struct Process::Child {
    Handle process;
    Handle job;  ///< Holds it and all that it starts, if it has a group of its own.
    Handle errors;

    void start(const std::filesystem::path& program, const Command& command, const StandardStreams& streams) {
        InheritedStreams inherited(streams, command.streams == Streams::kInherit);
        std::wstring line = command_line_text(command.words);
        std::wstring variables = environment_block(command.environment);
        const DWORD flags = CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT |
                            (command.own_group ? CREATE_NEW_PROCESS_GROUP : 0) |
                            (command.streams == Streams::kInherit ? 0 : CREATE_NO_WINDOW);
        PROCESS_INFORMATION made{};
        require_success(CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, flags, variables.data(),
                                       nullptr, &inherited.start.StartupInfo, &made) != FALSE);
        process = own(made.hProcess);
        if (job && AssignProcessToJobObject(native(job), made.hProcess) == FALSE) {
            job = {};
        }
        ResumeThread(native(own(made.hThread)));
    }

    void end() const {
        if (!job || TerminateJobObject(native(job), kEndedCode) == FALSE) {
            TerminateProcess(native(process), kEndedCode);
        }
    }

    std::optional<Exit> wait(DWORD milliseconds) const {
        if (WaitForSingleObject(native(process), milliseconds) != WAIT_OBJECT_0) {
            return std::nullopt;
        }
        DWORD code = kEndedCode;
        GetExitCodeProcess(native(process), &code);
        PROCESS_MEMORY_COUNTERS memory{};
        GetProcessMemoryInfo(native(process), &memory, sizeof memory);
        const bool crashed = (code & 0xF0000000) == kFirstCrashCode;
        return Exit{crashed ? std::nullopt : std::optional(static_cast<int>(code)), memory.PeakWorkingSetSize};
    }
};

int process_id() {
    return static_cast<int>(GetCurrentProcessId());
}

void serve_task(const Task& task, const std::vector<std::string>& command_line) {
    if (command_line.size() == 2 && command_line[0] == task.name) {
        run_task(task, command_line[1]);
    }
    served_tasks().insert(task.name);
}

Process::Process(const Command& command) : child_(std::make_unique<Child>()) {
    child_->errors = make_temporary_file("");
    child_->job = command.own_group ? own(CreateJobObjectW(nullptr, nullptr)) : Handle();
    StandardStreams streams = {nullptr, nullptr, &child_->errors};
    PipeEnds ends = make_pipe();
    if (command.streams == Streams::kPipeInput) {
        streams[0] = &ends.reading;
        pipe_ = Pipe(std::move(ends.writing));
    } else if (command.streams == Streams::kPipeOutput || command.streams == Streams::kPipeOutputAndErrors) {
        streams[1] = &ends.writing;
        streams[2] = command.streams == Streams::kPipeOutput ? &child_->errors : &ends.writing;
        pipe_ = Pipe(std::move(ends.reading));
    }
    child_->start(program_named(command.words.at(0)), command, streams);
}

Process::Process(const Task& task, const std::string& argument, std::string_view input)
    : child_(std::make_unique<Child>()) {
    if (!served_tasks().contains(task.name)) {
        throw std::system_error(make_error_code(std::errc::operation_not_supported));
    }
    // Windows closes the job when Floof ends, however that comes about.
    child_->job = own(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    require_success(SetInformationJobObject(native(child_->job), JobObjectExtendedLimitInformation, &limits,
                                            sizeof limits) != FALSE);
    PipeEnds ends = make_pipe();
    const Handle content = make_temporary_file(input);
    child_->start(program_path(), {.words = {task.name, argument}}, {&content, &ends.writing, nullptr});
    pipe_ = Pipe(std::move(ends.reading));
}

Process::~Process() {
    if (!detached_ && !child_->wait(0)) {
        child_->end();
        child_->wait(INFINITE);
    }
}

Exit Process::wait() {
    return child_->wait(INFINITE).value_or(Exit());
}

std::optional<Exit> Process::wait_for(std::chrono::milliseconds timeout) {
    return child_->wait(wait_milliseconds(timeout));
}

std::string Process::errors() const {
    std::string text(1024, '\0');
    DWORD count = 0;
    OVERLAPPED from_start{};
    ReadFile(native(child_->errors), text.data(), text.size(), &count, &from_start);
    text.resize(count);
    return text;
}

/// Windows has no such request for a program without a window. One that catches stop signals offers an event for it.
void Process::request_stop() {
    const std::wstring name = stop_event_name(GetProcessId(native(child_->process)));
    if (const Handle event = own(OpenEventW(EVENT_MODIFY_STATE, FALSE, name.c_str()))) {
        SetEvent(native(event));
    } else {
        child_->end();
    }
}

}  // namespace floof::os
