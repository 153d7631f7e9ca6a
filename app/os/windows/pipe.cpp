#include "os/pipe.h"

#include <algorithm>

#include "os/windows/win32.h"

// Windows cannot wait for a plain pipe to be ready, and an overlapped write that is cancelled does not say how much of
// it was read. So a wait with a limit polls.

namespace floof::os {
namespace {

constexpr std::size_t kPipeBlock = 1U << 16U;

/// The first result that is not 0, or 0 once the time is up.
template <typename Attempt>
std::optional<std::size_t> poll_pipe(std::chrono::milliseconds timeout, const Attempt& attempt) {
    const ULONGLONG deadline = GetTickCount64() + wait_milliseconds(timeout);
    std::optional<std::size_t> count = attempt();
    while (count == 0U && GetTickCount64() < deadline) {
        Sleep(1);
        count = attempt();
    }
    return count;
}

std::size_t read_waiting(const Handle& pipe, void* bytes, std::size_t most) {
    DWORD count = 0;
    while (count == 0 &&
           ReadFile(native(pipe), bytes, std::min<std::size_t>(most, MAXLONG), &count, nullptr) != FALSE) {
    }
    return count;
}

}  // namespace

std::optional<std::size_t> wait_for_bytes(const Handle& pipe, std::chrono::milliseconds timeout) {
    return poll_pipe(timeout, [&]() -> std::optional<std::size_t> {
        DWORD count = 0;
        if (PeekNamedPipe(native(pipe), nullptr, 0, nullptr, &count, nullptr) == FALSE) {
            return std::nullopt;
        }
        return count;
    });
}

std::optional<std::size_t> write_to_pipe(const Handle& pipe, std::string_view bytes,
                                         std::chrono::milliseconds timeout) {
    DWORD mode = PIPE_NOWAIT;
    SetNamedPipeHandleState(native(pipe), &mode, nullptr, nullptr);
    // A write that does not fit as a whole takes nothing, so it is kept under the size of any of our pipes.
    return poll_pipe(bytes.empty() ? std::chrono::milliseconds() : timeout, [&]() -> std::optional<std::size_t> {
        DWORD count = 0;
        if (WriteFile(native(pipe), bytes.data(), std::min(bytes.size(), kPipeBlock), &count, nullptr) == FALSE) {
            return std::nullopt;
        }
        return count;
    });
}

Pipe::Pipe(Handle handle) : handle_(std::move(handle)) {}

std::optional<std::size_t> Pipe::write(std::span<const std::byte> bytes, std::chrono::milliseconds timeout) const {
    return write_to_pipe(handle_, {reinterpret_cast<const char*>(bytes.data()), bytes.size()}, timeout);
}

bool Pipe::read_some(std::string& text, std::chrono::milliseconds timeout) const {
    const std::optional<std::size_t> count = wait_for_bytes(handle_, timeout);
    if (count > 0U) {
        const std::size_t before = text.size();
        text.resize(before + *count);
        text.resize(before + read_waiting(handle_, &text[before], *count));
    }
    return count.has_value();
}

std::size_t Pipe::read(std::span<std::byte> bytes) const {
    std::size_t filled = 0;
    for (std::size_t count = 1; filled < bytes.size() && count > 0; filled += count) {
        count = read_waiting(handle_, &bytes[filled], bytes.size() - filled);
    }
    return filled;
}

void Pipe::set_capacity(std::size_t /*bytes*/) const {}  // It is fixed when the pipe is made.

void survive_broken_pipes() {}  // Such a write only ever fails.

}  // namespace floof::os
