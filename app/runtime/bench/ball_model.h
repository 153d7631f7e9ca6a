#pragma once

#include <filesystem>

namespace floof {

/// A temporary OBJ file of a ball, for measuring how cost grows with triangles while the picture stays the same.
class BallModel {
public:
    /// It gets about this many triangles.
    explicit BallModel(int triangles);
    ~BallModel();
    BallModel(const BallModel&) = delete;
    BallModel& operator=(const BallModel&) = delete;

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace floof
