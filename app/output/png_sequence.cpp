#include "output/png_sequence.h"

#include <algorithm>
#include <filesystem>

#include "core/error.h"
#include "core/files.h"
#include "core/log.h"
#include "core/text.h"
#include "os/folders.h"
#include "os/utf8.h"
#include "output/destination.h"
#include "output/frame_style.h"
#include "output/reporting_sink.h"

namespace floof {
namespace {

/// Numbers its files from 0, with no gaps.
class PngSequence final : public ReportingSink {
public:
    explicit PngSequence(const SinkSpec& spec) : style_(spec), pattern_(spec.target), path_(pattern_) {
        make_folder_for(os::to_path(path_.at(0)), pattern_);
    }

    std::string description() const override { return pattern_; }
    void write(const OutputFrame& frame) override {
        save_png(*style_.apply(frame.image), os::to_path(path_.at(written_++)));
        start_ = start_.value_or(frame.time);
        report({.recorded_seconds = frame.time - *start_});
    }

    /// A video made from the folder would run on into them.
    void finish() override {
        if (std::error_code ignored;
            written_ > 0 && std::filesystem::exists(os::to_path(path_.at(written_)), ignored)) {
            log_warning(fmt::format("{} and later frames are from an earlier run; delete them if they are not wanted",
                                    path_.at(written_)));
        }
    }

private:
    FrameStyle style_;
    std::string pattern_;
    NumberedPath path_;
    std::int64_t written_ = 0;
    std::optional<double> start_;
};

/// Saves the first picture that it gets, and is then done.
class Snapshot final : public FrameSink {
public:
    explicit Snapshot(const SinkSpec& spec) : file_(spec.target), style_(spec) {
        make_folder_for(os::to_path(file_), file_);
    }

    std::string description() const override { return file_; }
    bool done() const override { return saved_; }

    void write(const OutputFrame& frame) override {
        save_png(*style_.apply(frame.image), os::to_path(file_), Durability::kSurvivesPowerLoss);
        saved_ = true;
    }

private:
    std::string file_;
    FrameStyle style_;
    bool saved_ = false;
};

[[noreturn]] void refuse(std::string_view pattern) {
    fail<UsageError>("{}: needs exactly one frame number, as in out/%04d.png; write %% for a percent sign", pattern);
}

}  // namespace

NumberedPath::NumberedPath(std::string_view pattern) {
    std::string* text = &before_;
    for (std::size_t index = 0; index < pattern.size(); ++index) {
        if (pattern[index] != '%') {
            *text += pattern[index];
        } else if (pattern.substr(index).starts_with("%%")) {
            *text += pattern[++index];
        } else {
            const std::size_t end = std::min(pattern.find_first_not_of("0123456789", index + 1), pattern.size());
            const std::string_view width = pattern.substr(index + 1, end - index - 1);
            if (text == &after_ || width.size() > 2 || !pattern.substr(end).starts_with('d')) {
                refuse(pattern);
            }
            digits_ = parse_integer<int>(width).value_or(0);
            text = &after_;
            index = end;
        }
    }
    if (text != &after_) {
        refuse(pattern);
    }
}

std::string NumberedPath::escape(std::string_view text) {
    std::string escaped;
    for (const char character : text) {
        escaped.append(character == '%' ? 2 : 1, character);
    }
    return escaped;
}

std::string NumberedPath::at(std::int64_t number) const {
    return fmt::format("{}{:0{}}{}", before_, number, std::max(digits_, 1), after_);
}

// Neither bleeds, so their files are just as `floof render` draws them.
constexpr SinkType kPngSequenceSink = {
    .extensions = {".png"},
    .usage = "DIR/%04d.png",
    .longer_usage = "numbered PNG files such as out/%04d.png",
    .open = make_sink<PngSequence>,
};

constexpr SinkType kSnapshotSink = {
    .scheme = "snapshot",
    .usage = "snapshot:FILE.png",
    .check_target = [](const std::string& file) -> std::string {
        return lower_extension(os::to_path(file)) == ".png" ? "" : "needs a PNG file, as in snapshot:me.png";
    },
    .open = make_sink<Snapshot>,
    .listing = {.key = "snapshot",
                .position = 7,
                .title = "Snapshot",
                .purpose = "A PNG of this moment.",
                .start_label = "Take",
                .usual_target =
                    [] { return os::to_utf8(os::user_folder(os::UserFolder::kPictures) / "Floof/floof.png"); },
                .target_label = "Folder",
                .target_help = "Each file is named by its time."},
};

}  // namespace floof
