// Streams to whoever reads a named pipe, which it makes if need be. Readers may come and go, and each gets a whole
// stream from its header on. `-` is standard output, which has one reader, and ends with it.
#include <fcntl.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include <cerrno>
#include "core/error.h"
#include "core/paths.h"
#include "os/linux/descriptor.h"
#include "os/utf8.h"
#include "output/destination.h"
#include "output/frame_style.h"
#include "output/matroska.h"
#include "output/pixels.h"
#include "output/reporting_sink.h"

namespace floof {
namespace {

constexpr const char* kStandardOutput = "/dev/stdout";

/// Whether there was anything to read.
bool drain(const os::Handle& source) {
    std::array<char, 4096> discarded{};
    bool any = false;
    while (read(os::descriptor(source), discarded.data(), discarded.size()) > 0) {
        any = true;
    }
    return any;
}

class PipeSink final : public ReportingSink {
public:
    PipeSink(const SinkSpec& spec, const SinkContext& context)
        : name_("pipe:" + spec.target),
          path_(spec.target == "-" ? kStandardOutput : spec.target),
          frame_rate_(context.frame_rate),
          style_(spec),
          departures_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
        os::survive_broken_pipes();
        make_pipe();
        report_waiting();
    }

    /// OBS hangs on a pipe that nobody writes to, but tries again while there is no file.
    ~PipeSink() override {
        const os::Handle wakes_a_waiting_reader = open_pipe(O_WRONLY);
        if (std::error_code ignored; made_ && std::filesystem::is_fifo(path_, ignored)) {
            unlink(path_.c_str());
        }
    }

    std::string description() const override { return name_; }
    bool done() const override { return reader_gone_; }
    void hurry() override { stream_.hurry(); }

    void write(const OutputFrame& frame) override {
        if (pipe_ && !is_standard_output() && drain(departures_)) {
            // A new reader may have taken the old one's place between two frames, and must not get its leftovers.
            drain(open_pipe(O_RDONLY));
            size_.reset();
        }
        if (!pipe_ && !connect()) {
            return;
        }
        const bool begun = size_ || begin(frame);
        if (!begun || !stream_.picture(*style_.apply(frame.image, size_), stream_time(frame.time))) {
            hang_up();
        }
    }

private:
    bool is_standard_output() const { return path_ == kStandardOutput; }

    os::Handle open_pipe(int mode) const { return os::Handle(open(path_.c_str(), mode | O_NONBLOCK | O_CLOEXEC)); }

    void make_pipe() {
        make_folder_for(path_, name_);
        std::error_code ignored;
        if (is_standard_output() && !std::filesystem::is_fifo(path_, ignored)) {
            fail("{}: standard output is not a pipe; add `| PROGRAM`, or record to a .webm or .mov file", name_);
        }
        if (mkfifo(path_.c_str(), S_IRUSR | S_IWUSR) == 0) {
            made_ = true;
        } else if (errno != EEXIST) {
            fail("{}: cannot make the pipe ({}); choose another path", name_, system_cause());
        } else if (!std::filesystem::is_fifo(path_, ignored)) {
            fail("{}: exists and is not a pipe; choose another path, or record to a .webm or .mov file", name_);
        }
        inotify_add_watch(os::descriptor(departures_), path_.c_str(), IN_CLOSE_NOWRITE);
    }

    /// False while nobody reads.
    bool connect() {
        os::Handle end = open_pipe(O_WRONLY);
        if (!end && errno == ENOENT) {
            make_pipe();
        } else if (!end && errno != ENXIO) {
            fail("{}: cannot write to the pipe ({}); choose another path", name_, system_cause());
        } else if (end && (!std::filesystem::is_fifo(path_) || flock(os::descriptor(end), LOCK_EX | LOCK_NB) != 0)) {
            made_ = false;
            fail("{}: another program has taken this path; choose another", name_);
        } else if (end) {
            pipe_ = os::Pipe(std::move(end));
        } else {
            hang_up();
        }
        return static_cast<bool>(pipe_);
    }

    bool begin(const OutputFrame& frame) {
        drain(departures_);
        size_ = size_of(*frame.image);
        sent_ = 0;
        origin_ = frame.time;
        // A quick reader then needs few turns for a picture, but no queue of old pictures can form.
        pipe_.set_capacity(frame.image->rgba.size());
        report({fmt::format("A program is reading it, at {} × {}.", size_->x, size_->y)});
        return stream_.begin(*size_, frame_rate_);
    }

    /// A player that is slow to start would replay that pause and stay behind for good, so it is cut out.
    double stream_time(double time) {
        constexpr int kOpeningFrames = 10;
        if (sent_ < kOpeningFrames) {
            origin_ = std::max(origin_, time - sent_++ / frame_rate_);
        }
        return time - origin_;
    }

    void hang_up() {
        pipe_ = {};
        size_.reset();
        reader_gone_ = is_standard_output();
        report_waiting();
    }

    void report_waiting() {
        report({reader_gone_ ? "The program that read it has closed it." : "Waiting for a program to read it.", true});
    }

    const std::string name_;
    const std::filesystem::path path_;
    const double frame_rate_;
    FrameStyle style_;
    os::Handle departures_;  ///< Tells of each reader that closes the pipe.
    bool made_ = false;
    bool reader_gone_ = false;

    os::Pipe pipe_;
    MatroskaWriter stream_{pipe_, std::chrono::milliseconds(500)};
    std::optional<glm::ivec2> size_;  ///< Set while a reader has had the header.
    int sent_ = 0;
    double origin_ = 0;
};

}  // namespace

constexpr SinkType kPipeSink = {
    .scheme = "pipe",
    .usage = "pipe:PATH",
    .check_target = [](const std::string& path) -> std::string {
        return path.empty() ? "needs a path, as in pipe:$HOME/.cache/floof/floof.pipe" : "";
    },
    .watched = true,
    .bleeds = true,
    .open = make_sink<PipeSink>,
    .listing = {.key = "pipe",
                .position = 2,
                .title = "Media source",
                .purpose = "For an OBS Media Source, or FFmpeg. It works in any OBS.",
                .usual_target = [] { return os::to_utf8(user_cache_dir() / "floof.pipe"); },
                .target_label = "Pipe",
                .target_help = "Floof makes it, and takes it away again.",
                .address_help = "In the Media Source, untick Local File and paste this as its Input."},
};

}  // namespace floof
