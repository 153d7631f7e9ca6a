#pragma once

#include <cstdio>
#include <filesystem>
#include <span>
#include <string>

namespace floof {

/// The sound of an audio or a video file, of any length, as one channel at kSampleRate. The ffmpeg program decodes it.
class SoundFile {
public:
    /// Takes the name literally. Throws Error if the file has no sound, or ffmpeg is missing.
    explicit SoundFile(const std::filesystem::path& path);
    ~SoundFile();
    SoundFile(const SoundFile&) = delete;
    SoundFile& operator=(const SoundFile&) = delete;

    /// Returns how many it filled, which is fewer than all only at the end. Throws Error if decoding broke off.
    std::size_t read(std::span<float> samples);

private:
    /// Whether the decoder had done all its work.
    bool close();

    std::string name_;
    std::FILE* pipe_ = nullptr;
    int decoder_ = 0;
};

}  // namespace floof
