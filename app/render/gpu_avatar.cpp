#include "render/gpu_avatar.h"

#include <algorithm>
#include <tuple>

#include "avatar/reshaping.h"
#include "avatar/skinning.h"
#include "avatar/validate.h"
#include "fur/strands/skin.h"
#include "render/bake_cache.h"

namespace floof {

struct GpuAvatar::Baked {
    std::shared_ptr<const AvatarVersion> version;
    std::shared_ptr<const GpuAvatar> last;
    std::shared_ptr<const AvatarShape> shape;
    std::optional<PoseData> pose_data;      ///< Unless the shape is the last one's.
    std::vector<UploadedPicture> pictures;  ///< The last one's where they are the same.
};

namespace {

Extent extent_of(std::span<const Vertex> vertices) {
    const Bounds bounds = bounds_of(vertices);
    const float diagonal = bounds.empty() ? 0 : glm::length(bounds.size());
    if (diagonal == 0) {
        return {};
    }
    constexpr float kRoomToMove = 1.25F;
    return {bounds.centre(), kRoomToMove * diagonal / 2, avatar_height(bounds), bounds.size() / 2.0F};
}

Avatar outline_of(const Avatar& avatar) {
    Avatar outline{.mesh = {.indices = avatar.mesh.indices},
                   .skeleton = avatar.skeleton,
                   .surfaces = avatar.surfaces,
                   .drawing = avatar.drawing};
    for (const Morph& morph : avatar.mesh.morphs) {
        outline.mesh.morphs.push_back({.name = morph.name});
    }
    for (const Image& image : avatar.images) {
        outline.images.push_back({.width = image.width, .height = image.height, .full_size = image.full_size});
    }
    return outline;
}

bool same_pose(const Pose& a, const Pose& b) {
    const auto parts = [](const Transform& node) { return std::tie(node.translation, node.rotation, node.scale); };
    return a.morph_weights == b.morph_weights && std::ranges::equal(a.nodes, b.nodes, {}, parts, parts);
}

/// A picture may have another index in the new avatar, as when an emissive map comes or goes.
UploadedPicture upload_to_reuse(const Image& image, const Avatar& earlier, std::span<const UploadedPicture> uploads) {
    for (std::size_t index = 0; index < uploads.size(); ++index) {
        if (!*uploads[index].patched && earlier.images[index] == image) {
            return uploads[index];
        }
    }
    return {.size = {image.width, image.height}};
}

GpuAvatar::Baked bake_avatar(const std::shared_ptr<const AvatarVersion>& version,
                             const std::shared_ptr<const GpuAvatar>& last) {
    const Avatar& avatar = *version->avatar;
    if (last) {
        validate_avatar(avatar);  // The Renderer's constructor has checked the first.
    }
    const std::shared_ptr<const Avatar> earlier = last ? last->origin.lock() : nullptr;
    GpuAvatar::Baked baked{version, last};
    if (earlier && same_pose(last->shape->rest_pose, version->rest) && same_geometry(*earlier, avatar)) {
        baked.shape = last->shape;
    } else {
        baked.shape = std::make_shared<const AvatarShape>(avatar, version->rest);
        baked.pose_data.emplace(avatar, baked.shape->surfaces);
    }
    for (const Image& image : avatar.images) {
        baked.pictures.push_back(earlier ? upload_to_reuse(image, *earlier, last->pictures)
                                         : UploadedPicture{.size = {image.width, image.height}});
    }
    return baked;
}

}  // namespace

AvatarVersion::AvatarVersion(std::shared_ptr<const Avatar> given, const Pose& given_rest, std::uint32_t extra_seed)
    : avatar(std::move(given)),
      outline(outline_of(*avatar)),
      rest(completed_pose(given_rest, file_pose(*avatar))),
      seed(extra_seed) {}

AvatarShape::AvatarShape(const Avatar& avatar, const Pose& rest)
    : skeleton(avatar.skeleton), rest_pose(rest), bounds(avatar) {
    const std::vector<Vertex> rest_vertices = posed_vertices(avatar, rest);
    extent = extent_of(rest_vertices);
    if (avatar.drawing) {
        return;
    }
    for (const Surface& surface : avatar.surfaces) {
        const SurfaceSource& source = surfaces.emplace_back(avatar, surface, rest_vertices);
        area += StrandSkin{.resting = source.resting, .indices = source.indices}.area();
    }
}

std::shared_ptr<const GpuAvatar> GpuAvatar::request(BakeCache& cache,
                                                    const std::shared_ptr<const AvatarVersion>& version,
                                                    const std::shared_ptr<const GpuAvatar>& last) {
    return cache.request<const GpuAvatar>(version, [=](const std::stop_token&) { return bake_avatar(version, last); });
}

GpuAvatar::GpuAvatar(Baked baked)
    : origin(baked.version->avatar),
      seed(baked.version->seed),
      originals(baked.version->avatar->surfaces),
      shape(std::move(baked.shape)),
      pictures(std::move(baked.pictures)) {
    const Avatar& avatar = *baked.version->avatar;
    if (avatar.drawing) {
        picture = avatar;
        return;
    }
    pose_buffers = baked.pose_data ? std::make_shared<const PoseBuffers>(*baked.pose_data) : baked.last->pose_buffers;
    baked.pose_data.reset();
    TextureUploader uploader(avatar.images, pictures);
    for (const Surface& surface : originals) {
        textures.push_back(uploader.upload(surface.appearance));
    }
}

}  // namespace floof
