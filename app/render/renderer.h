#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "avatar/avatar.h"
#include "avatar/pose.h"
#include "avatar/surface_groom.h"
#include "material/material.h"
#include "render/frame_settings.h"
#include "render/host_view.h"

namespace floof {

struct SurfaceLook;

struct PassTime {
    std::string_view name;
    double milliseconds = 0;
};

/// Called once, on the thread that uploads for a Renderer. It makes current there an OpenGL context that shares objects
/// with the Renderer's. The result is destroyed on that thread when the jobs end, and should release the context.
using SharedContext = std::function<std::shared_ptr<void>()>;

/// Draws one furred avatar. An OpenGL 4.5 context, prepared by gl::start, must be current on the calling thread for
/// every call, and for destruction. Each call leaves the context's state as it found it. A call that is given a wrong
/// size or index throws Error and changes nothing.
class Renderer {
public:
    /// `materials` has one for each surface. `rest` is the pose that hairs are spaced in and the height is taken from.
    /// `seed` is added to each material's own. `grooms` may be shorter than `materials`.
    Renderer(const Avatar& avatar, const Pose& rest, std::span<const Material> materials, std::uint32_t seed = 0,
             const Grooms& grooms = {});
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// Only takes note, so it can follow a slider. The next draw() makes what the change needs. If its frame is live,
    /// that runs as jobs, and all the changes made before it show together in a later frame.
    void set_material(std::size_t surface, const Material& material);

    /// Rebuilds nothing, so it can be called for every frame.
    void set_look(std::size_t surface, const SurfaceLook& look);

    /// Cheap enough to follow a brush: the hairs stay where they are rooted. Null goes back to the model's own groom.
    void set_groom(std::size_t surface, std::shared_ptr<const SurfaceGroom> groom);

    /// Draws into picture(). It queues the frame's work and returns without waiting for it. An empty pose is `rest`.
    void draw(const Pose& pose, const FrameSettings& settings);

    /// Draws into the bound draw framebuffer, behind or in front of what its depth buffer holds, and writes depth.
    /// The viewport and `view` replace the settings' size and camera. It follows glClipControl, glDepthRange and
    /// GL_FRAMEBUFFER_SRGB, and no other state.
    void draw_in_host(const Pose& pose, const FrameSettings& settings, const HostView& view);

    /// The GL texture of the last frame: RGBA8, sRGB-encoded, straight alpha, top row first. See Readback.
    unsigned picture() const;

    /// What a material's `reference_height` is compared with.
    float avatar_height() const;

    /// The GPU's time for each pass of a recent frame; empty until one has finished.
    std::vector<PassTime> pass_times() const;

    /// Has live frames make a material's fur ahead, when they have nothing else to make, so that a later
    /// set_material() shows at once. Recent fur is kept in the same way, up to 256 MB.
    void prepare(std::size_t surface, const Material& material);

    /// Whether a material, a groom or an avatar was set that the last frame did not show yet.
    bool changes_pending() const;

    /// Whether the last frame drew the surface with this material and groom.
    bool wears(std::size_t surface, const Material& material, const std::shared_ptr<const SurfaceGroom>& groom) const;

    /// Whether prepare() has work left.
    bool preparing() const;

    /// Why fur could not be made for a live frame, once. That surface keeps the material and groom that it had.
    /// If it was a new version of the avatar that failed, the old one stays.
    std::optional<std::string> take_failure();

    /// Lets jobs compile shaders and upload their results. Without it, each live frame does one such step itself.
    void share_context(SharedContext context);

    /// The same as the first, but it shares the avatar, so that set_avatar() can tell what has changed.
    Renderer(std::shared_ptr<const Avatar> avatar, const Pose& rest, std::span<const Material> materials,
             std::uint32_t seed = 0, const Grooms& grooms = {});

    /// Takes another version of a model, with the same surfaces, triangles, morph names and bones. Its vertices, morph
    /// deltas, rest places, pictures and colours may differ. Poses and looks are for this version from now on, and the
    /// looks' appearances go back to its own. Like set_material(), it only takes note, and uploads only what differs.
    ///
    /// The hairs stay where they are rooted and keep moving, so it can follow a slider.
    void set_avatar(std::shared_ptr<const Avatar> avatar, const Pose& rest);

    /// Spaces and sizes the hairs for the last avatar that was set, which makes the picture that of a new Renderer. It
    /// is as slow as a change of material, so call it once a slider rests. It costs nothing if only colours changed.
    void respace_fur();

    /// The avatar that the last frame drew. Null if it was not shared with the Renderer.
    std::shared_ptr<const Avatar> avatar() const;

    /// Writes `pixels` into one of a model's images at once, with their top left at `corner`. It is cheap enough to
    /// follow a brush. Mip levels follow as far as the sides fall on their texels, so use tiles such as 128x128 on a
    /// grid of that size. Leave the alpha as it was. The next set_avatar() puts its own pictures in their place.
    void patch_image(std::size_t image, glm::ivec2 corner, const Image& pixels);

    /// The GPU's time for the last frame, without any wait for its turn behind other programs. Empty until that frame
    /// has finished, and if it was queued before the one before it had finished.
    std::optional<double> gpu_milliseconds() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace floof
