#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "avatar/avatar.h"
#include "avatar/pose.h"
#include "render/frame_uniforms.h"
#include "render/skin/skin_bounds.h"
#include "render/surface_source.h"
#include "render/surface_textures.h"

namespace floof {

class BakeCache;

/// An avatar that a Renderer was given.
struct AvatarVersion {
    /// Throws Error if the pose does not fit the avatar.
    AvatarVersion(std::shared_ptr<const Avatar> given, const Pose& given_rest, std::uint32_t extra_seed);

    /// It owns nothing if the caller kept the avatar, which is then read only while the Renderer is constructed.
    std::shared_ptr<const Avatar> avatar;
    Avatar outline;  ///< The same without its vertices, deltas and pixels. It can be read at any time.
    Pose rest;       ///< Whole. Hairs are spaced in it, and the extent is taken from it.
    std::uint32_t seed;
};

/// What a GpuAvatar takes from its avatar's mesh and skeleton. Versions that differ only in colour share it.
struct AvatarShape {
    AvatarShape(const Avatar& avatar, const Pose& rest);

    Skeleton skeleton;
    Pose rest_pose;
    Extent extent;
    SkinBounds bounds;
    std::vector<SurfaceSource> surfaces;  ///< A drawing has none.
    double area = 0;                      ///< Of those surfaces.
};

/// What a Renderer keeps of one version of its avatar. It never changes, so jobs may read it.
struct GpuAvatar {
    /// It shares with `last`, which may be null, the shape and the pictures that have not changed.
    static std::shared_ptr<const GpuAvatar> request(BakeCache& cache,
                                                    const std::shared_ptr<const AvatarVersion>& version,
                                                    const std::shared_ptr<const GpuAvatar>& last);

    struct Baked;
    explicit GpuAvatar(Baked baked);

    /// No cache has room for it once it is idle, as an old version is never asked for again.
    static std::size_t bytes() { return std::numeric_limits<std::size_t>::max() / 2; }

    /// It keeps the whole shape alive.
    std::shared_ptr<const SurfaceSource> source(std::size_t surface) const {
        return {shape, &shape->surfaces[surface]};
    }

    std::weak_ptr<const Avatar> origin;  ///< For comparing the next version with.
    std::uint32_t seed;                  ///< Added to each material's own.
    std::vector<Surface> originals;      ///< The avatar's own surfaces.
    std::shared_ptr<const AvatarShape> shape;
    std::vector<UploadedPicture> pictures;  ///< By image.

    /// A model has these, and a flat picture is kept whole instead.
    std::shared_ptr<const PoseBuffers> pose_buffers;
    std::vector<SurfaceTextures> textures;  ///< By surface.
    std::optional<Avatar> picture;
};

}  // namespace floof
