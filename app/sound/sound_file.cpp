#include "sound/sound_file.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <utility>
#include <vector>

#include "core/error.h"
#include "core/files.h"
#include "sound/microphone.h"

namespace floof {
namespace {

/// Left alone, FFmpeg follows playlists to other files and hosts.
constexpr const char* kFormats =
    "wav,w64,aiff,au,caf,flac,mp3,aac,ac3,eac3,ogg,wv,ape,amr,mov,matroska,avi,mpeg,mpegts,flv,asf,nut,mxf,dv";

/// Returns errno's value.
int start_decoder(const std::filesystem::path& path, int output, pid_t& process) {
    const std::string input = "file:" + std::filesystem::absolute(path).string();
    // A track that starts late or has gaps is padded, so that it stays in step with the pictures.
    const std::string filter = fmt::format("aresample={}:async=1:first_pts=0:rematrix_maxval=1", kSampleRate);
    // clang-format off
    const std::vector<const char*> words = {
        "ffmpeg", "-nostdin", "-v", "quiet", "-protocol_whitelist", "file", "-format_whitelist", kFormats,
        "-i", input.c_str(), "-map", "0:a:0", "-af", filter.c_str(), "-ac", "1", "-f", "f32le", "pipe:1", nullptr};
    // clang-format on
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    // In a group of its own, it does not take the terminal's Ctrl-C for a damaged file.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error = posix_spawnp(&process, words[0], &files, &attributes, const_cast<char**>(words.data()), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

}  // namespace

SoundFile::SoundFile(const std::filesystem::path& path) : name_(path.string()) {
    require_readable_file(path);
    int ends[2] = {-1, -1};
    const int error = pipe2(ends, O_CLOEXEC) == 0 ? start_decoder(path, ends[1], decoder_) : errno;
    ::close(ends[1]);
    if (error != 0) {
        ::close(ends[0]);
        fail("{}: cannot start ffmpeg to read its sound: {}; install it (sudo apt install ffmpeg)", name_,
             std::generic_category().message(error));
    }
    pipe_ = fdopen(ends[0], "rb");
    if (std::ungetc(std::fgetc(pipe_), pipe_) == EOF) {
        close();
        fail("{}: has no sound, or is damaged; give a file that a player can play aloud, such as a WAV", name_);
    }
}

SoundFile::~SoundFile() {
    if (pipe_ != nullptr) {
        kill(decoder_, SIGKILL);
        close();
    }
}

std::size_t SoundFile::read(std::span<float> samples) {
    if (pipe_ == nullptr || samples.empty()) {
        return 0;
    }
    const std::size_t count = std::fread(samples.data(), sizeof(float), samples.size(), pipe_);
    if (count < samples.size() && !close()) {
        fail("{}: its sound is damaged part of the way through; copy it again", name_);
    }
    for (float& sample : samples.first(count)) {
        sample = std::isfinite(sample) ? std::clamp(sample, -1.0F, 1.0F) : 0;
    }
    return count;
}

bool SoundFile::close() {
    std::fclose(std::exchange(pipe_, nullptr));
    int status = 0;
    waitpid(decoder_, &status, 0);
    return status == 0;
}

}  // namespace floof
