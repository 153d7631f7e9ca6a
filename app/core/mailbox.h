#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <utility>

namespace floof {

enum class Delivery {
    kNewestOnly,  ///< Live: a new item replaces one that was not taken, so the sender never waits.
    kEveryItem,   ///< Offline: the sender waits, so nothing is lost.
};

/// Hands items from one thread to another through a single slot.
template <typename Item>
class Mailbox {
public:
    explicit Mailbox(Delivery delivery) : delivery_(delivery) {}

    /// False once closed.
    bool put(Item item) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return closed_ || !slot_ || delivery_ == Delivery::kNewestOnly; });
        if (closed_) {
            return false;
        }
        dropped_ += slot_ ? 1 : 0;
        slot_ = std::move(item);
        changed_.notify_all();
        return true;
    }

    /// Waits for an item; gives nothing once closed and empty.
    std::optional<Item> take() {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return closed_ || slot_; });
        return empty_slot();
    }

    std::optional<Item> try_take() {
        const std::lock_guard lock(mutex_);
        return empty_slot();
    }

    /// Wakes both sides. An item already put can still be taken.
    void close() {
        const std::lock_guard lock(mutex_);
        closed_ = true;
        changed_.notify_all();
    }

    /// Closed, with nothing left to take.
    bool finished() const {
        const std::lock_guard lock(mutex_);
        return closed_ && !slot_;
    }

    std::uint64_t dropped() const {
        const std::lock_guard lock(mutex_);
        return dropped_;
    }

private:
    std::optional<Item> empty_slot() {
        changed_.notify_all();
        return std::exchange(slot_, std::nullopt);
    }

    const Delivery delivery_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::optional<Item> slot_;
    std::uint64_t dropped_ = 0;
    bool closed_ = false;
};

}  // namespace floof
