#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "output/frame_sink.h"
#include "output/frame_style.h"

namespace floof {

/// A path with one `%d` or `%04d` in it; `%%` is a percent sign. It never reaches printf.
class NumberedPath {
public:
    /// Throws UsageError for any other use of `%`.
    explicit NumberedPath(std::string_view pattern);

    /// The part of a pattern that means this very text.
    static std::string escape(std::string_view text);

    std::string at(std::int64_t number) const;

private:
    std::string before_;
    std::string after_;
    int digits_ = 0;
};

/// Numbers its files from 0, with no gaps. Throws Error at once if their folder cannot be made.
std::unique_ptr<FrameSink> open_png_sequence(std::string_view pattern, FrameStyle style);

/// Saves the first picture that it gets, and is then done.
std::unique_ptr<FrameSink> open_snapshot(const std::string& file, FrameStyle style);

}  // namespace floof
