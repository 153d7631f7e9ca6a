#pragma once

#include <memory>
#include <span>
#include <vector>

#include "fur/strands/marschner.h"
#include "render/strands/grown_strands.h"
#include "render/strands/strand_uniforms.h"

namespace floof {

struct LobeTables : MarschnerTables {
    using MarschnerTables::MarschnerTables;
    std::size_t bytes() const { return (longitudinal.size() + azimuthal.size()) * sizeof(glm::vec4); }
};

/// The guides and strands of all of a model's surfaces on the GPU, with room for the highest level of detail. Each kind
/// is in one buffer, so that one dispatch of a compute pass serves them all.
class JoinedStrands {
public:
    /// What one surface has.
    struct Member {
        std::shared_ptr<const GrownStrands> grown;  ///< Null if it has no strands.
        int segments = 0;
        std::shared_ptr<const LobeTables> lobes;
    };

    explicit JoinedStrands(std::size_t surfaces);

    /// Takes note. update() uploads it.
    void set_member(std::size_t surface, Member member);

    /// Once a frame, before any other use.
    void update();

    const StrandPlace& place(std::size_t surface) const { return places_[surface]; }
    void set_uniforms(std::size_t surface, const StrandUniforms& uniforms) { records_[surface].uniforms = uniforms; }
    void upload_uniforms() const { records_buffer_.write(records_); }

    /// Binds the buffers and textures where the passes read them.
    void bind() const;
    /// For the draws of one surface.
    void bind_uniforms(std::size_t surface) const;

    /// The colour of the skin at each strand's root is drawn into these rows.
    void begin_roots(std::size_t surface, std::size_t drawn) const;
    void bind_roots() const { roots_.bind(glsl::ROOT_COLOURS_UNIT); }

    /// Written in each frame, in this order.
    gl::GrowingBuffer swings{"rope swings", GL_RGBA32F};
    gl::GrowingBuffer curves{"guide curves", GL_RGBA32F};
    gl::GrowingBuffer points{"strand points", GL_RGBA32UI};
    gl::GrowingBuffer looks{"strand looks", GL_RGBA32UI};

private:
    /// Draws read it as a uniform block, and compute passes read the same bytes as texels.
    struct Record {
        alignas(gl::Buffer::kBlockAlignment) StrandUniforms uniforms;
    };

    void lay_out();
    void upload_lobes();

    std::vector<Member> members_;
    std::vector<StrandPlace> places_;
    bool needs_layout_ = false;
    bool needs_lobes_ = false;
    std::vector<Record> records_;
    gl::TexelBuffer records_buffer_;
    gl::GrowingBuffer guides_{"guides", GL_RGBA32UI};
    gl::GrowingBuffer strands_{"strands", GL_RGBA32UI};
    gl::Texture roots_;
    gl::Framebuffer roots_target_;
    gl::Texture longitudinal_;
    gl::Texture azimuthal_;
    std::size_t lobe_layers_ = 0;
};

}  // namespace floof
