#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <span>
#include <vector>

#include "avatar/topology.h"

namespace floof {

struct SurfaceSource;

/// Triangles that follow each other in a TriangleOrder.
struct TriangleRun {
    std::size_t surface = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    float depth = 0;  ///< Their mean distance along the view.
};

/// Sorts the triangles of a see-through surface from far to near, as they are posed.
///
/// Each connected piece makes two runs: the triangles that face away, and those that face the eye. Runs are sorted as
/// wholes, so that close layers with different triangles do not cut through each other, and a hollow shape still holds
/// what is inside it. Equal depths keep the file's order.
class TriangleOrder {
public:
    TriangleOrder(std::size_t surface, const SurfaceSource& source);

    /// `source` may be a later version of the surface. `forward` is the unit vector along the view.
    void sort(const SurfaceSource& source, std::span<const glm::mat4> joints, std::span<const float> morph_weights,
              const glm::vec3& eye, const glm::vec3& forward);

    const std::vector<std::uint32_t>& triangles() const { return triangles_; }
    /// From far to near. Together they hold all the triangles.
    const std::vector<TriangleRun>& runs() const { return runs_; }
    /// Whether, in the last sort, every triangle had two corners in one place. Morphs hide a decal in that way.
    bool is_collapsed() const { return is_collapsed_; }

private:
    struct Side {
        double area = 0;
        double depth_times_area = 0;
    };

    std::span<const std::uint32_t> far_to_near();
    void pose(const SurfaceSource& source, std::span<const glm::mat4> joints, std::span<const float> morph_weights);

    std::size_t surface_;
    std::vector<std::uint32_t> pieces_;  ///< By triangle.
    std::uint32_t piece_count_ = 0;

    std::vector<glm::vec3> posed_;
    std::vector<std::uint32_t> triangles_;
    std::vector<TriangleRun> runs_;
    bool is_collapsed_ = false;

    // Only for within sort(). They are kept so that it allocates nothing.
    std::vector<Side> sides_;
    std::vector<std::uint32_t> side_of_;
    std::vector<float> depths_;
    std::vector<std::uint32_t> keys_;
    Occurrences by_depth_;
    Occurrences by_side_;
};

/// Sorts the runs of several surfaces from far to near, and joins those that one draw can take. Where there are very
/// many, neighbours in depth are grouped by surface, so that each surface needs at most `most_draws`.
void interleave_runs(std::vector<TriangleRun>& runs, std::size_t most_draws);

}  // namespace floof
