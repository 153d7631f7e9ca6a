#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

namespace floof {

/// The last minute of a microphone, laid out by the clock that the pictures keep to and not by the device's own.
class SoundTape {
public:
    /// Adds samples whose last was heard at the place `now`. It fills a gap with silence, and takes up drift unheard.
    void add(std::span<const float> samples, std::int64_t now);

    std::int64_t end() const { return start_ + static_cast<std::int64_t>(samples_.size()); }

    /// Silent where the tape has nothing. It forgets all before the end of what it gives.
    std::vector<float> take(std::int64_t from, std::int64_t count);

private:
    void forget_before(std::int64_t place);

    std::int64_t start_ = 0;
    std::deque<float> samples_;
};

}  // namespace floof
