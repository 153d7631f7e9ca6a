#include "output/record/sound_tape.h"

#include <algorithm>

#include "sound/microphone.h"

namespace floof {

void SoundTape::add(std::span<const float> samples, std::int64_t now) {
    constexpr std::int64_t kBreak = kSampleRate / 10;
    constexpr std::int64_t kDrift = kSampleRate / 50;
    constexpr std::int64_t kLength = std::int64_t{60} * kSampleRate;
    if (samples.empty()) {
        return;
    }
    const std::int64_t gap = now - end() - std::ssize(samples);
    const bool fresh = end() == 0;
    if (gap > kBreak || (fresh && gap > 0)) {
        samples_.resize(samples_.size() + gap);
    } else if (gap < -kBreak || fresh) {
        samples = samples.subspan(std::min(-gap, std::ssize(samples)));
    } else if (gap > kDrift) {
        samples_.push_back(samples.front());
    } else if (gap < -kDrift) {
        samples = samples.subspan(1);
    }
    samples_.insert(samples_.end(), samples.begin(), samples.end());
    forget_before(end() - kLength);
}

std::vector<float> SoundTape::take(std::int64_t from, std::int64_t count) {
    std::vector<float> taken(count);
    for (std::int64_t place = std::max(from, start_); place < std::min(from + count, end()); ++place) {
        taken[place - from] = samples_[place - start_];
    }
    forget_before(from + count);
    return taken;
}

void SoundTape::forget_before(std::int64_t place) {
    const std::int64_t count = std::clamp(place, start_, end()) - start_;
    samples_.erase(samples_.begin(), samples_.begin() + count);
    start_ += count;
}

}  // namespace floof
