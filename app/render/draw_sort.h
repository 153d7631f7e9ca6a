#pragma once

#include <span>
#include <vector>

#include "render/shader_library.h"
#include "render/work_groups.h"

namespace floof {

/// Chooses and orders all of a frame's fur on the GPU, with nothing read back. The kinds of fur add their lists of
/// items, and their compute passes give each item a bucket. One sort then gathers the indices of every list, bucket by
/// bucket, and writes the commands that draw them. shaders/sort/sort.glsl explains how.
class DrawSort {
public:
    struct Items {
        std::size_t count = 0;
        std::size_t buckets = 0;  ///< MOST_BUCKETS at most.
        /// Each item is a strip of this many quads. With 0 it is a triangle of the buffer on INDICES_UNIT.
        std::size_t quads = 0;
    };

    /// Where a list lies in the frame's buffers.
    struct List {
        int first_key = 0;
        std::size_t first_draw = 0;
    };

    /// For FurKind::prepare.
    void request_programs(ShaderLibrary& shaders);

    /// Has the next frame give back the room that it does not need.
    void trim() { trims_ = true; }

    // A frame calls these in this order.

    void clear();
    /// Each of `draws` has its instance data in x and y. It draws w buckets, from the bucket z on.
    List add(const Items& items, std::span<const glm::vec4> draws);
    /// Adds one draw, of all the buckets.
    List add(const Items& items);
    /// After the last add().
    void upload();
    void bind_keys_for_writing() const { keys_.bind_for_writing(glsl::KEYS_IMAGE); }
    void run();
    /// The bound vertex array must take its indices from indices(), and any instance data from draws().
    void draw(std::size_t first_draw, std::size_t count = 1) const;

    const gl::Buffer& indices() const { return indices_; }
    const gl::Buffer& draws() const { return draws_; }

private:
    /// Laid out as List in shaders/sort/sort.glsl.
    struct GpuList {
        std::uint32_t first_key;
        std::uint32_t buckets;
        std::uint32_t first_tally;
        std::uint32_t first_total;
        std::uint32_t chunks;
        std::uint32_t quads;
        std::uint32_t first_index;
        std::uint32_t first_draw;
        std::uint32_t draw_count;
        glm::uvec3 unused{0};

        bool operator==(const GpuList&) const = default;
    };

    struct Layout {
        std::vector<GpuList> lists;
        std::vector<glm::vec4> draws;

        bool operator==(const Layout&) const = default;
    };

    struct Sizes {
        std::uint32_t keys = 0;
        std::uint32_t tallies = 0;
        std::uint32_t totals = 0;
        std::uint32_t indices = 0;
    };

    const gl::Program* count_program_ = nullptr;
    const gl::Program* sum_program_ = nullptr;
    const gl::Program* place_program_ = nullptr;
    const gl::Program* gather_program_ = nullptr;
    Layout wanted_;
    Layout uploaded_;
    Sizes sizes_;
    bool trims_ = false;
    WorkGroups chunk_groups_{glsl::SORT_CHUNK};
    WorkGroups bucket_groups_{glsl::SORT_THREADS};
    WorkGroups list_groups_{1};
    gl::GrowingBuffer lists_{"sorted lists", GL_RGBA32UI};
    gl::GrowingBuffer draws_{"draws", GL_RGBA32F};
    gl::GrowingBuffer keys_{"sort keys", GL_RG32UI};
    gl::GrowingBuffer tallies_{"sort tallies", GL_R32UI};
    gl::GrowingBuffer totals_{"sort totals", GL_R32UI};
    gl::GrowingBuffer indices_{"sorted indices", GL_R32UI};
    gl::GrowingBuffer commands_{"draw commands", GL_R32UI};
};

}  // namespace floof
