#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "avatar/surface_look.h"
#include "fur/touch_marks.h"
#include "render/gpu_avatar.h"
#include "render/pass_timer.h"
#include "render/scene_target.h"

namespace floof {

class DrawSort;
class GpuSurface;
class JoinedSurfaces;
class TouchedCoat;
class WornProps;

/// What one surface is asked to wear.
struct Coat {
    Material material;
    std::shared_ptr<const SurfaceGroom> groom;  ///< May be null.
};

/// A coat, and the version of the avatar that will wear it. That is not the context's until the coat goes on.
struct CoatOnAvatar : Coat {
    /// It keeps the whole shape alive.
    std::shared_ptr<const SurfaceSource> spacing_source(std::size_t surface) const {
        return {spaced_on, &spaced_on->surfaces[surface]};
    }

    std::shared_ptr<const GpuAvatar> avatar;
    /// The shape that hairs are spaced on and sized for. While a slider is dragged, it is an earlier version's.
    std::shared_ptr<const AvatarShape> spaced_on;
    bool glows = false;  ///< Frames may run draw_emission().
};

/// What a Renderer's kinds of fur share. It outlives them.
struct FurContext {
    std::shared_ptr<const GpuAvatar> avatar;  ///< The one that is drawn. A later one has the same topology.
    BakeCache& cache;
    ShaderLibrary& shaders;
    DrawSort& sort;
    std::span<GpuSurface> skins;           ///< The skin sets these, for the kinds that grow on it. A drawing has none.
    JoinedSurfaces* joined = nullptr;      ///< Likewise.
    const TouchedCoat* touched = nullptr;  ///< Likewise.
    const WornProps* props = nullptr;      ///< They set this, and every avatar has them.
};

/// One frame, as the passes see it. The Frame block is bound for all but simulate().
struct RenderFrame {
    const Pose& pose;
    const FrameSettings& settings;
    std::span<const glm::mat4> joints;
    std::span<const SurfaceLook> looks;  ///< By surface.
    SceneTarget& target;
    PassTimer& timer;
    bool in_host = false;               ///< The scene's depth starts as that of a host's geometry.
    glm::mat4 view_projection{1};       ///< Like the Frame block, it is not there for simulate().
    const TouchFrame* touch = nullptr;  ///< Null while all the fur is untouched.
    float pixels_per_unit = 1;          ///< At full resolution, on the near side of the avatar.
};

/// One way of drawing an avatar's surfaces. The Renderer runs each pass for all the kinds before it starts the next.
/// Each compute pass is one dispatch for all the surfaces. A kind draws no fur while `settings.quality.fur` is off.
class FurKind {
public:
    /// Puts a prepared coat on its surface, quickly and without fail.
    using Swap = std::function<void()>;

    virtual ~FurKind() = default;

    /// Requests all that the coat needs from the context's cache and shaders, and changes nothing that is drawn.
    /// If any request comes back empty the result is ignored, and it is called again in a later frame.
    virtual Swap prepare(std::size_t surface, const CoatOnAvatar& coat) = 0;

    // The passes, in order.

    /// The CPU's work, which adds the kind's lists to the context's sort. Returns how far the fur reaches from the
    /// skin.
    virtual float simulate(const RenderFrame& /*frame*/) { return 0; }
    /// Compute passes: the mesh is posed, what cannot be seen is dropped, and then fur is shaped on the mesh.
    virtual void pose(const RenderFrame& /*frame*/) {}
    virtual void cull(const RenderFrame& /*frame*/) {}
    virtual void shape(const RenderFrame& /*frame*/) {}
    /// Draws into the key light's depth map, which is made only if some kind casts shadows.
    virtual bool casts_shadows() const { return false; }
    virtual void draw_shadows(const RenderFrame& /*frame*/) {}
    /// Compute passes that need the shadow map.
    virtual void light(const RenderFrame& /*frame*/) {}
    /// Draws into the cleared scene, with depth writes on and blending off. It may leave another target bound.
    virtual void draw_opaque(const RenderFrame& /*frame*/) {}
    /// These blend with premultiplied alpha, and leave the skin's depth as it is. The sort runs after the first.
    virtual void draw_under_fur(const RenderFrame& /*frame*/) {}
    virtual void draw_fur(const RenderFrame& /*frame*/) {}
    virtual void draw_over_fur(const RenderFrame& /*frame*/) {}
    /// Draws the light that the halo is made from, and what hides it, into a small target with depth. It runs only if
    /// some kind emits. It starts with depth writes on and blending off.
    virtual bool emits() const { return false; }
    virtual void draw_emission(const RenderFrame& /*frame*/) {}
};

/// Every kind that suits the context's avatar, in the order that they run within a pass.
std::vector<std::unique_ptr<FurKind>> make_fur_kinds(FurContext& context);

}  // namespace floof
