#include "render/given_avatar.h"

#include <algorithm>
#include <glm/glm.hpp>
#include <utility>

#include "avatar/reshaping.h"
#include "core/error.h"

namespace floof {

GivenAvatar::GivenAvatar(std::shared_ptr<const AvatarVersion> first) : version_(std::move(first)) {
    for (const Surface& surface : surfaces()) {
        looks_.push_back({.appearance = surface.appearance});
    }
}

void GivenAvatar::replace(std::shared_ptr<const Avatar> avatar, const Pose& rest) {
    if (!avatar || !same_topology(version_->outline, *avatar)) {
        fail("a new version of an avatar must be a model with the same surfaces, triangles, morphs and bones");
    }
    version_ = std::make_shared<const AvatarVersion>(std::move(avatar), rest, version_->seed);
    for (std::size_t surface = 0; surface < looks_.size(); ++surface) {
        looks_[surface].appearance = surfaces()[surface].appearance;
    }
    is_drawn_ = false;
    patches_.clear();
}

void GivenAvatar::patch(std::size_t image, glm::ivec2 corner, const Image& pixels, const GpuAvatar& drawn) {
    const Avatar& outline = version_->outline;
    if (outline.drawing || image >= outline.images.size()) {
        fail("there is no image {} to patch; the model has {}, which count from 0", image,
             outline.drawing ? 0 : outline.images.size());
    }
    if (outline.images[image].full_size) {
        fail("image {} is a working copy, so it cannot be patched", image);
    }
    const glm::ivec2 whole(outline.images[image].width, outline.images[image].height);
    const glm::ivec2 size(pixels.width, pixels.height);
    if (glm::min(corner.x, corner.y) < 0 || glm::min(size.x, size.y) < 1 ||
        glm::any(glm::greaterThan(size, whole - corner))) {
        fail("a {}x{} patch at {},{} does not lie within image {}, which is {}x{}", size.x, size.y, corner.x, corner.y,
             image, whole.x, whole.y);
    }
    if (pixels.rgba.size() != std::size_t{4} * size.x * size.y) {
        fail("a {}x{} patch needs four bytes a pixel, and has {} in all", size.x, size.y, pixels.rgba.size());
    }
    if (drawn.pictures.size() == outline.images.size() && drawn.pictures[image].size == whole) {
        drawn.pictures[image].patch(corner, pixels);
    }
    if (!is_drawn_) {
        std::erase_if(patches_, [&](const Patch& old) {
            return old.image == image && old.corner == corner &&
                   glm::ivec2(old.pixels.width, old.pixels.height) == size;
        });
        patches_.push_back({image, corner, pixels});
    }
}

bool GivenAvatar::has_emissive_look() const {
    return std::ranges::any_of(looks_,
                               [](const SurfaceLook& look) { return look.appearance.emissive != glm::vec3(0); });
}

void GivenAvatar::catch_up(const std::shared_ptr<const AvatarVersion>& drawn_version, const GpuAvatar& drawn) {
    is_drawn_ = drawn_version == version_;
    if (is_drawn_) {
        for (const Patch& waiting : std::exchange(patches_, {})) {
            drawn.pictures[waiting.image].patch(waiting.corner, waiting.pixels);
        }
    }
}

Pose GivenAvatar::pose_for(const GpuAvatar& drawn, Pose pose) const {
    return is_drawn_ ? std::move(pose) : retargeted(std::move(pose), version_->outline.skeleton, drawn.shape->skeleton);
}

void GivenAvatar::looks_for(const GpuAvatar& drawn, std::vector<SurfaceLook>& looks) const {
    looks = looks_;
    for (std::size_t surface = 0; !is_drawn_ && surface < looks.size(); ++surface) {
        looks[surface] = retargeted(looks[surface], surfaces()[surface], drawn.originals[surface]);
    }
}

}  // namespace floof
