#pragma once

#include <array>
#include <functional>
#include <mutex>

#include "gl/fence.h"
#include "gl/objects.h"

namespace floof {

/// Hands the newest picture from one thread's context to another's, without its leaving the GPU. The contexts must
/// share their objects, and one of them must be current when it is destroyed. Neither thread waits for the other.
class TextureMailbox {
public:
    /// Copies an RGBA8 texture.
    void put(unsigned picture);

    /// Calls `use` with the newest one, unless that has been taken already. The texture holds only during the call.
    void take(const std::function<void(const gl::Texture&)>& use);

private:
    struct Slot {
        gl::Texture texture;
        gl::Fence last_use;
    };

    /// One is being written, one holds the newest picture, and one is being read.
    std::array<Slot, 3> slots_;
    Slot* written_ = slots_.data();
    Slot* read_ = &slots_[1];
    std::mutex mutex_;  ///< Guards what follows.
    Slot* newest_ = &slots_[2];
    bool has_news_ = false;
};

}  // namespace floof
