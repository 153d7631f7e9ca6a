#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace floof {

/// Owns a file descriptor.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    ~Descriptor();
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }

    int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }

private:
    int number_ = -1;
};

/// How long to wait for a consumer: for ever, until the end is near.
struct Patience {
    std::chrono::milliseconds once_hurried;
    std::atomic<bool> hurried = false;
};

/// Writes it all to a pipe that does not block. False if the reader has gone, or patience has run out.
bool write_to_pipe(const Descriptor& pipe, std::span<const std::byte> bytes, const Patience& patience);

/// Makes the pipe large enough for a quick reader to need few turns, but holds no queue of old pictures in it.
void size_pipe_for(const Descriptor& pipe, std::size_t picture_bytes);

/// From now on, writing to a consumer that has vanished fails instead of ending the program.
void survive_broken_pipes();

/// What `errno` means, in lower case.
std::string system_cause();

/// Makes the folders above a file. An Error starts with `name`.
void make_folder_for(const std::filesystem::path& file, std::string_view name);

}  // namespace floof
