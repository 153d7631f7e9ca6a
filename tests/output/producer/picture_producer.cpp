// Sends one picture to an output again and again, faster than a CPU could draw it. tools/browser_rate.py uses it.
//
// Usage: picture_producer PICTURE SINK FRAMES_A_SECOND

#include <fmt/core.h>

#include <span>
#include <thread>

#include "core/text.h"
#include "output/frame_sink.h"

int main(int argc, char** argv) {
    const std::span words(argv, argc);
    if (words.size() != 4) {
        fmt::print(stderr, "Usage: picture_producer PICTURE SINK FRAMES_A_SECOND\n");
        return 2;
    }
    try {
        const auto picture = std::make_shared<const floof::Image>(floof::load_image(words[1]));
        const std::unique_ptr<floof::FrameSink> sink = floof::open_sink(words[2]);
        const auto period = floof::from_seconds(1 / floof::parse_number(words[3]).value_or(60));
        fmt::print(stderr, "Sending to {}\n", sink->description());
        for (auto due = floof::Clock::now(); !sink->done(); due += period) {
            std::this_thread::sleep_until(due);
            sink->write({picture});
        }
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
