#pragma once

#include <memory>
#include <vector>

#include "avatar/surface_look.h"
#include "render/gpu_avatar.h"

namespace floof {

/// The version of the avatar that a Renderer was last given, which its caller's poses, looks and patches are for.
/// Live frames draw an earlier one until this is ready, and it translates them for that one.
class GivenAvatar {
public:
    explicit GivenAvatar(std::shared_ptr<const AvatarVersion> first);

    const std::shared_ptr<const AvatarVersion>& version() const { return version_; }
    const std::vector<Surface>& surfaces() const { return version_->outline.surfaces; }

    /// As Renderer::set_avatar and Renderer::patch_image.
    void replace(std::shared_ptr<const Avatar> avatar, const Pose& rest);
    void patch(std::size_t image, glm::ivec2 corner, const Image& pixels, const GpuAvatar& drawn);
    void set_look(std::size_t surface, const SurfaceLook& look) { looks_[surface] = look; }
    bool has_emissive_look() const;

    /// Call in each frame, with what it will draw, before the next two.
    void catch_up(const std::shared_ptr<const AvatarVersion>& drawn_version, const GpuAvatar& drawn);
    Pose pose_for(const GpuAvatar& drawn, Pose pose) const;
    void looks_for(const GpuAvatar& drawn, std::vector<SurfaceLook>& looks) const;

private:
    struct Patch {
        std::size_t image;
        glm::ivec2 corner;
        Image pixels;
    };

    std::shared_ptr<const AvatarVersion> version_;
    std::vector<SurfaceLook> looks_;
    bool is_drawn_ = true;
    std::vector<Patch> patches_;  ///< Those that wait for it to be drawn.
};

}  // namespace floof
