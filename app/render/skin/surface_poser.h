#pragma once

#include <glm/mat3x4.hpp>
#include <vector>

#include "fur/coat_motion.h"
#include "render/skin/gpu_surface.h"
#include "render/work_groups.h"

namespace floof {

/// Morphs and skins all of a model's surfaces, and lets their coats trail behind the skeleton.
class SurfacePoser {
public:
    explicit SurfacePoser(const FurContext& context);

    /// It also uploads the surfaces' uniforms for the frame.
    void pose(const RenderFrame& frame);

private:
    /// Laid out as in shaders/skin/pose.comp.
    struct GpuJoint {
        glm::mat3x4 rows;
        glm::mat3x4 lag_rows;
    };

    struct Follower {
        CoatMotion motion;
        std::optional<CoatSpring> spring;
        int first_joint = 0;
    };

    void follow_joints(const RenderFrame& frame, std::size_t surface);

    const FurContext& context_;
    const gl::Program& program_;
    std::vector<Follower> followers_;  ///< By surface.
    std::vector<GpuJoint> joints_;     ///< The whole skeleton, once for each kind of spring.
    gl::GrowingBuffer joints_buffer_{"joints", GL_RGBA32F};
    gl::TexelBuffer morph_weights_;
    WorkGroups vertices_;
};

}  // namespace floof
