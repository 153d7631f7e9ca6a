#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>

#include "cli/command.h"
#include "cli/progress.h"
#include "cli/scene_flags.h"
#include "cli/values.h"
#include "core/error.h"
#include "core/files.h"
#include "platform/stop_signal.h"
#include "tracking/face_frame_json.h"
#include "tracking/tracker.h"

namespace floof {
namespace {

/// Grows line by line, so that a long take survives a crash. An old file is kept until there is a line to write.
class RecordingFile {
public:
    explicit RecordingFile(std::filesystem::path path) : path_(std::move(path)) {}

    void write(const std::string& line) {
        if (!stream_.is_open()) {
            std::error_code error;
            std::filesystem::create_directories(std::filesystem::absolute(path_, error).parent_path(), error);
            if (error) {
                fail("{}: cannot make its folder: {}; choose another place", path_.string(), error.message());
            }
            stream_.open(path_, std::ios::binary);
        }
        if (!(stream_ << line << std::flush)) {
            fail("{}: cannot write it: {}; free some space or choose another place", path_.string(),
                 std::generic_category().message(errno));
        }
    }

private:
    std::filesystem::path path_;
    std::ofstream stream_;
};

/// With its arguments swapped, `track` would write over the clip.
void refuse_to_replace_other_files(const std::filesystem::path& out) {
    std::error_code ignored;
    if (lower_extension(out) == ".jsonl" || !std::filesystem::is_regular_file(out, ignored)) {
        return;
    }
    if (const int first = std::ifstream(out).peek(); first != '{' && first != EOF) {
        fail("{}: exists and is not a recording; give --out a name that ends in .jsonl", out.string());
    }
}

}  // namespace

void run_track(const Arguments& arguments) {
    std::string input;
    std::string out;
    std::optional<std::string> frames;
    TrackerOptions options;
    bool landmarks = false;
    arguments.parse(std::array{
        Option{"SOURCE", &input, "", kSourceHelp},
        Option{"--out", &out, "FILE.jsonl", "Where to write the recording."},
        Option{"--raw", &options.raw, "", "Skip calibration and smoothing."},
        Option{"--landmarks", &landmarks, "", "Add the face's landmarks, in pixels."},
        Option{"--mirror", &options.settings.mirror, "", "Swap left and right."},
        Option{"--frames", &frames, "N", "Stop after this many frames."},
    });
    const std::optional<std::int64_t> limit = frames_value(frames);
    if (std::error_code ignored; std::filesystem::equivalent(input, out, ignored)) {
        fail("{}: is the source itself; choose another name for --out", out);
    }
    refuse_to_replace_other_files(out);

    Tracker tracker(open_face_source(input), options);
    if (tracker.info().endless && !tracker.info().live && !limit) {
        fail<UsageError>("{} never ends, and would fill the disk; add --frames N", input);
    }
    catch_stop_signals();
    RecordingFile file(out);
    Progress progress(limit ? limit : tracker.info().frame_count);
    std::int64_t done = 0;
    while (done != limit && !stop_requested()) {
        const std::optional<TrackedFrame> frame = tracker.take();
        if (!frame) {
            break;
        }
        file.write(format_face_line(frame->face, {.landmarks = landmarks, .raw = tracker.gives_raw_frames()}));
        progress.update(++done);
    }
    progress.finish(done, out);
}

}  // namespace floof
