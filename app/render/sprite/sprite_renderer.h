#pragma once

#include <memory>

#include "avatar/avatar.h"
#include "avatar/pose.h"
#include "avatar/surface_groom.h"
#include "material/material.h"
#include "render/frame_settings.h"

namespace floof {

struct SurfaceLook;

/// Draws an avatar that is a flat picture, with its sprite fur. The Renderer sets the target and the Frame block.
class SpriteRenderer {
public:
    SpriteRenderer(const Avatar& avatar, std::uint32_t seed);
    ~SpriteRenderer();
    SpriteRenderer(const SpriteRenderer&) = delete;
    SpriteRenderer& operator=(const SpriteRenderer&) = delete;

    /// These only take note. Any bake that they call for starts with the next frame.
    void set_material(const Material& material);
    void set_groom(std::shared_ptr<const SurfaceGroom> groom);
    void set_look(const SurfaceLook& look);

    /// Waits for the bake, unless the frame is live and not the first.
    void draw(const Pose& pose, const FrameSettings& settings);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace floof
