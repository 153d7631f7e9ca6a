#pragma once

#include <memory>
#include <vector>

#include "avatar/prop_model.h"
#include "render/fur_kind.h"
#include "render/work_groups.h"

namespace floof {

/// Draws a frame's props, and tells the fur where they are. On a model, the skin has their solid parts drawn into its
/// own samples, so that their edges are smooth and the fur is hidden behind them.
class WornProps final : public FurKind {
public:
    explicit WornProps(FurContext& context);

    bool empty() const { return worn_.empty(); }

    /// Whether the last frame, a live one, lacked a prop that a job was still uploading.
    bool is_uploading() const { return is_uploading_; }

    /// Gives a program all that shaders/props/clearance.glsl reads.
    void bind_clearance(const gl::Program& program) const;
    void draw_solid() const;

    /// The corner and the size of the part of the picture that they and `area` cover.
    glm::ivec4 covered_area(const RenderFrame& frame, const glm::ivec4& area) const;

    Swap prepare(std::size_t surface, const CoatOnAvatar& coat) override;
    float simulate(const RenderFrame& frame) override;
    void pose(const RenderFrame& frame) override;
    void draw_shadows(const RenderFrame& frame) override;
    void draw_over_fur(const RenderFrame& frame) override;
    bool emits() const override;
    void draw_emission(const RenderFrame& frame) override;

private:
    struct Upload {
        explicit Upload(std::shared_ptr<const PropModel> source);

        std::size_t bytes() const;

        std::shared_ptr<const PropModel> model;
        gl::Buffer vertices;
        gl::Buffer indices;
        std::vector<SurfaceTextures> textures;  ///< By part.
    };
    struct Worn {
        PlacedProp placed;
        std::shared_ptr<const Upload> upload;
    };

    void upload_fields();
    void draw(int pass) const;

    const FurContext& context_;
    const gl::Program* program_ = nullptr;
    const gl::Program* flatten_program_ = nullptr;
    gl::Buffer appearance_uniforms_;
    gl::Buffer no_shell_uniforms_;
    gl::VertexArray vertex_array_{"prop"};
    gl::Texture white_;
    gl::TexelBuffer fields_;
    WorkGroups flattened_;
    std::vector<Worn> worn_;
    bool is_uploading_ = false;
};

}  // namespace floof
