#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <glm/vec2.hpp>
#include <memory>
#include <span>
#include <string>

#include "os/handle.h"

// Spout 2's protocol, less the texture itself: named pieces of shared memory, mutexes and a semaphore.

namespace floof::spout {

/// The room for a name in the list of senders, with its closing zero.
inline constexpr std::size_t kNameBytes = 256;

/// Shared memory, and the mutex that Spout keeps beside it. It lasts while any program has it open.
class SharedMemory {
public:
    /// Makes it, full of zeros, or opens the one that is there. Throws Error if it can do neither.
    SharedMemory(const std::string& name, std::size_t bytes);

    static bool exists(const std::string& name);

    /// Calls `change` with all of it, unless another program holds it for seconds. Says whether it did.
    bool edit(const std::function<void(std::span<char>)>& change) const;

private:
    os::Handle mapping_;
    os::Handle mutex_;
    std::shared_ptr<char> view_;
    std::size_t size_ = 0;
};

/// Where receivers find a sender's pictures.
struct SharedPicture {
    std::uint32_t handle = 0;  ///< Direct3D's, for a BGRA texture.
    glm::ivec2 size{0};
    bool is_filled_by_cpu = false;

    bool operator==(const SharedPicture&) const = default;
};

/// A name in the list of senders, for as long as it lives.
class Sender {
public:
    /// A name that is taken gets _1, _2 and so on, as in Spout itself. Throws Error if the list is full.
    Sender(const std::string& wanted_name, const SharedPicture& picture);
    ~Sender();
    Sender(const Sender&) = delete;
    Sender& operator=(const Sender&) = delete;

    const std::string& name() const { return name_; }

    /// Tells receivers of another texture.
    void describe(const SharedPicture& picture);

    /// Calls `write` while no receiver reads the texture, and counts a new frame. If one keeps it, the frame is lost.
    void send(const std::function<void()>& write) const;

private:
    void join(std::span<char> list, const std::string& wanted_name, const SharedPicture& picture);

    SharedMemory list_;
    SharedMemory active_;  ///< The name that receivers take if they are given none.
    std::string name_;
    std::unique_ptr<SharedMemory> record_;
    SharedPicture described_;
    os::Handle texture_mutex_;
    os::Handle frame_count_;
};

}  // namespace floof::spout
