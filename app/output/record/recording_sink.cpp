// Encodes a .webm or .mov file with the ffmpeg program. An older file is replaced once there is a picture to write.
#include <cmath>
#include <fstream>

#include "core/clock.h"
#include "core/error.h"
#include "core/log.h"
#include "core/media_time.h"
#include "core/text.h"
#include "core/write_failure.h"
#include "os/files.h"
#include "os/folders.h"
#include "os/utf8.h"
#include "output/destination.h"
#include "output/frame_style.h"
#include "output/matroska.h"
#include "output/pixels.h"
#include "output/record/mov_index.h"
#include "output/record/sound_track.h"
#include "output/reporting_sink.h"
#include "sound/ffmpeg.h"
#include "sound/microphone.h"

namespace floof {
namespace {

constexpr std::chrono::seconds kEncoderTimeout{120};

bool is_webm(const std::string& file) {
    return lower_extension(os::to_path(file)) == ".webm";
}

std::vector<std::string> encoder_command(const std::string& file, bool opaque, bool live) {
    // Each frame keeps its own time, so a missed one moves nothing against the sound. The queue rides out a slow frame.
    std::string words = fmt::format(
        "ffmpeg -v error -nostdin -y -probesize 32 -thread_queue_size {} -f matroska -i pipe:0 -map 0 "
        "-vsync passthrough -enc_time_base:v 1:90000 ",
        live ? 24 : 2);
    // ProRes takes its colour tags from the frames, and the containers theirs from the options.
    words +=
        "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd,"
        "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 "
        "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 ";
    // Both formats reach the disk in small pieces that play by themselves, so a take survives however it ends.
    words += "-flush_packets 1 ";
    if (is_webm(file)) {
        words += fmt::format(
            "-c:v libvpx-vp9 -pix_fmt {} -crf 20 -b:v 0 -g 120 -row-mt 1 -auto-alt-ref 0 -lag-in-frames 0 {} "
            "-c:a libopus -b:a 160k -cluster_time_limit 250 -f webm",
            opaque ? "yuv420p" : "yuva420p", live ? "-deadline realtime -cpu-used 8" : "-deadline good -cpu-used 5");
    } else {
        words += fmt::format(
            "-c:v prores_ks -profile:v 4444 -pix_fmt {} -qscale:v 4 -vendor apl0 -c:a pcm_s16le "
            "-movflags frag_keyframe+empty_moov+default_base_moof+skip_trailer -f mov",
            opaque ? "yuv444p10le" : "yuva444p10le");
    }
    const std::vector<std::string_view> pieces = split(words, ' ');
    std::vector<std::string> command(pieces.begin(), pieces.end());
    command.push_back("file:" + file);
    return command;
}

/// Finds out now what the encoder would find only at the first picture.
std::string writable(const std::string& file) {
    const std::filesystem::path path = std::filesystem::absolute(os::to_path(file));
    make_folder_for(path, file);
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored) || std::filesystem::is_fifo(path, ignored)) {
        fail("{}: is not a plain file; choose another name", file);
    }
    const std::filesystem::path place = std::filesystem::exists(path, ignored) ? path : path.parent_path();
    if (const std::error_code denied = os::check_access(place, os::Access::kWrite)) {
        fail("{}: cannot be written ({}); choose another place", file, to_lower(denied.message()));
    }
    return file;
}

/// Sound that the spec names must be there; what the stream merely offers may be missing.
std::unique_ptr<SoundTrack> open_sound(const SinkSpec& spec, const SinkContext& context) {
    const std::string_view scheme = split(spec.sound, ':').front();
    const std::string& file = spec.sound.empty() ? context.sound_file : spec.sound;
    for (const std::string& source : {context.sound_file, spec.sound}) {
        if (std::error_code ignored;
            std::filesystem::equivalent(os::to_path(source), os::to_path(spec.target), ignored)) {
            fail("{}: is being read, and would be overwritten; record to another file", spec.target);
        }
    }
    if (spec.sound == "none") {
        return nullptr;
    }
    if (scheme == "mic") {
        if (!context.live) {
            fail<UsageError>("{}: the microphone needs a live stream; add --fps", spec.text());
        }
        return open_microphone_track(spec.sound == scheme ? context.microphone.value_or("")
                                                          : spec.sound.substr(scheme.size() + 1));
    }
    if (!file.empty()) {
        std::unique_ptr<SoundTrack> track = open_file_track(file);
        if (!track && !spec.sound.empty()) {
            fail("{}: has no sound; give an audio file or a clip, or sound=none", file);
        }
        return track;
    }
    try {
        return context.live && context.microphone ? open_microphone_track(*context.microphone) : nullptr;
    } catch (const Error& error) {
        log_warning(fmt::format("{} will have no sound: {}", spec.target, error.what()));
        return nullptr;
    }
}

/// Ends its input and waits. Gives why it failed and what to do, or nothing if it ended well.
std::string finish_encoder(os::Process& encoder) {
    encoder.pipe() = {};
    const std::optional<os::Exit> exit = encoder.wait_for(kEncoderTimeout);
    if (!exit) {
        encoder.detach();  // Left alone, it may yet finish its file.
        return "ffmpeg does not answer";
    }
    // The first line names the cause. FFmpeg 5 exits with 0 even when it could not write the end of its file.
    const std::string errors = encoder.errors();
    if (const std::error_code cause = write_failure_in(errors)) {
        return write_failure(cause);
    }
    if (const std::string_view first = trim(split(errors, '\n').front()); !first.empty()) {
        return fmt::format("ffmpeg says \"{}\"", first);
    }
    return exit->succeeded() ? "" : "ffmpeg was ended from outside";
}

class RecordingSink final : public ReportingSink {
public:
    // The encoder starts at once, so that it is ready by the first picture. It opens the file only then.
    RecordingSink(const SinkSpec& spec, const SinkContext& context)
        : file_(writable(spec.target)),
          frame_rate_(context.frame_rate),
          live_(context.live),
          follows_clip_(context.live && context.sound_file_is_source && spec.sound.empty()),
          style_(spec),
          sound_(open_sound(spec, context)),
          encoder_(
              start_ffmpeg(encoder_command(file_, style_.opaque(), context.live), os::Streams::kPipeInput, file_)) {}

    std::string description() const override { return file_; }
    void hurry() override { stream_.hurry(); }

    void write(const OutputFrame& frame) override {
        // A clip that is played live starts late, and drags if tracking is slow, so its sound needs its own clock.
        const std::optional<double> time = follows_clip_ && sound_ ? frame.source_time : frame.time;
        if (!time) {
            return;
        }
        if (!size_) {
            origin_ = *time;
            begin(frame);
        } else if (!advance_to(*time - origin_)) {
            return;
        }
        write_sound(time_ - 1, false);  // That of a pause comes before the picture that ends it.
        check(stream_.picture(*style_.apply(frame.image, size_), time_));
        write_sound(end_time(), false);
        if (index_) {
            index_->follow();
        }
        report(
            {.words = fmt::format("Recording {}, {}.", clock_text(time_), sound_ ? sound_->words() : "with no sound"),
             .recorded_seconds = time_});
    }

    void finish() override {
        if (size_) {
            report({"Finishing the file…"});
            write_sound(end_time(), true);
            end(true);
        }
    }

private:
    void begin(const OutputFrame& frame) {
        size_ = size_of(*frame.image);
        if (sound_) {
            // From when the face was captured, so that the voice is as late as the lips.
            sound_->begin(frame.captured.value_or(Clock::now()), follows_clip_ ? origin_ : 0);
        }
        // The encoder would empty it in a moment, but the index must not read an older recording meanwhile.
        if (const std::filesystem::path path = os::to_path(file_);
            !is_webm(file_) && std::ofstream(path) && std::filesystem::is_regular_file(path)) {
            index_.emplace(path);
        }
        encoder_.pipe().set_capacity(SIZE_MAX);
        check(stream_.begin(*size_, frame_rate_, sound_ ? sound_->channels() : 0));
    }

    /// Live frames are put on the frame rate's grid, which editors need; false if this one's place is already taken.
    /// Offline, they keep the source's own times.
    bool advance_to(double time) {
        const double next = live_ ? std::round(time * frame_rate_) / frame_rate_ : std::max(time, time_ + 0.001);
        const bool later = next > time_;
        time_ = std::max(time_, next);
        return later;
    }

    double end_time() const { return time_ + 1 / frame_rate_; }

    /// A second at a time, as a pause may be long. Unless it is to write `all`, it leaves what is not ready.
    void write_sound(double until, bool all) {
        while (sound_) {
            const std::int64_t due = std::min<std::int64_t>(std::llround(until * kSampleRate) - samples_, kSampleRate);
            const std::int64_t count = all ? due : std::min(due, sound_->ready());
            if (count <= 0) {
                return;
            }
            check(stream_.sound(sound_->take(count), static_cast<double>(samples_) / kSampleRate));
            samples_ += count;
        }
    }

    void check(bool written) {
        if (!written) {
            end(false);
        }
    }

    void end(bool expected) {
        const std::string complaint = finish_encoder(encoder_);
        if (index_ && encoder_.wait_for({})) {
            index_->finish();
        }
        if (!complaint.empty() || !expected) {
            fail("{}: the recording broke off: {}. {}", file_, complaint.empty() ? "ffmpeg stopped reading" : complaint,
                 what_is_kept());
        }
    }

    std::string what_is_kept() const {
        if (index_ && index_->seconds() > 0) {
            return fmt::format("The first {:.1f} seconds are saved", index_->seconds());
        }
        return !index_ && os::stamp_of(os::to_path(file_)).size > 0 ? "What was written so far is kept"
                                                                    : "Nothing could be saved";
    }

    const std::string file_;
    const double frame_rate_;
    const bool live_;
    const bool follows_clip_;
    FrameStyle style_;
    std::unique_ptr<SoundTrack> sound_;
    os::Process encoder_;
    MatroskaWriter stream_{encoder_.pipe(), kEncoderTimeout};
    std::optional<MovIndex> index_;

    std::optional<glm::ivec2> size_;  ///< Set by the first picture.
    double origin_ = 0;
    double time_ = 0;
    std::int64_t samples_ = 0;
};

}  // namespace

constexpr SinkType kRecordingSink = {
    .extensions = {".webm", ".mov"},
    .usage = "a .webm or .mov file",
    .bleeds = true,
    .has_sound = true,
    .open = make_sink<RecordingSink>,
    .listing = {.key = "recording",
                .position = 6,
                .title = "Recording",
                .purpose = "A video with alpha and your voice.",
                .start_label = "Record",
                .usual_target =
                    [] { return os::to_utf8(os::user_folder(os::UserFolder::kVideos) / "Floof/floof.webm"); },
                .target_label = "Folder",
                .target_help = "Each file is named by its time."},
};

}  // namespace floof
