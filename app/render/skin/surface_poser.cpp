#include "render/skin/surface_poser.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "gl/commands.h"
#include "render/memory_use.h"
#include "render/skin/bindings.h"

namespace floof {

SurfacePoser::SurfacePoser(const FurContext& context)
    : context_(context),
      program_(context.shaders.get({"skin/pose.comp"})),
      followers_(context.avatar->shape->surfaces.size()),
      morph_weights_(gl::Buffer::writable("morph weights", bytes_of(context.avatar->shape->rest_pose.morph_weights)),
                     GL_R32F) {}

/// Surfaces mostly have the same spring, and stepping it is slow, so they share the first one's result.
void SurfacePoser::follow_joints(const RenderFrame& frame, std::size_t surface) {
    Follower& own = followers_[surface];
    own.spring = context_.skins[surface].spring();
    if (const auto first = std::ranges::find(followers_, own.spring, &Follower::spring); &*first != &own) {
        own = *first;
        return;
    }
    const CoatSpring spring = own.spring.value_or(CoatSpring{});
    own.motion.advance(frame.joints, own.spring ? frame.settings.time : std::nullopt, spring.stiffness, spring.damping);
    own.first_joint = static_cast<int>(joints_.size());
    for (std::size_t joint = 0; joint < frame.joints.size(); ++joint) {
        joints_.push_back({glm::transpose(frame.joints[joint]), glm::transpose(own.motion.lag()[joint])});
    }
}

void SurfacePoser::pose(const RenderFrame& frame) {
    JoinedSurfaces& joined = *context_.joined;
    joints_.clear();
    vertices_.clear();
    for (GpuSurface& surface : context_.skins) {
        follow_joints(frame, surface.index());
        surface.write_uniforms(frame.settings, followers_[surface.index()].first_joint);
        vertices_.add(surface.index(), surface.geometry().vertex_count());
    }
    joined.upload_uniforms();
    joints_buffer_.reserve(bytes_of(joints_));
    joints_buffer_.write(joints_);
    morph_weights_.write(frame.pose.morph_weights);

    joined.bind_for_compute();
    joined.bind_vertices.bind_for_reading(glsl::BIND_VERTICES_UNIT);
    context_.avatar->pose_buffers->influences.bind_for_reading(glsl::INFLUENCES_UNIT);
    context_.avatar->pose_buffers->morph_deltas.bind_for_reading(glsl::MORPH_DELTAS_UNIT);
    morph_weights_.bind_for_reading(glsl::MORPH_WEIGHTS_UNIT);
    joints_buffer_.bind_for_reading(glsl::JOINTS_UNIT);
    joined.posed.bind_for_writing(glsl::POSED_IMAGE);
    vertices_.run(program_);
    gl::barrier(kPosedUses);
}

}  // namespace floof
