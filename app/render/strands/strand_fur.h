#pragma once

#include <glm/mat4x4.hpp>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "render/frame_settings.h"

namespace floof {

class GpuSurface;
class PassTimer;
class SceneTarget;
struct SharedResources;

/// The strands of all a Renderer's surfaces. It reads their materials, grooms and looks in each frame, and does
/// nothing while none has strands.
class StrandFur {
public:
    /// The surfaces must outlive it and stay in place.
    StrandFur(std::span<const GpuSurface> surfaces, SharedResources& shared, std::vector<glm::mat4> rest_joints);
    ~StrandFur();
    StrandFur(const StrandFur&) = delete;
    StrandFur& operator=(const StrandFur&) = delete;

    // A frame calls these in this order.

    /// Before any pass is timed, as it is the CPU's work. Returns how far the longest strand reaches from the skin.
    float simulate(std::span<const glm::mat4> joints, const FrameSettings& settings, const glm::vec3& avatar_centre);
    /// Once the surfaces are posed.
    void shape(PassTimer& timer) const;
    void draw_shadows() const;
    /// Between the skin and the shells.
    void light(const SceneTarget& target, PassTimer& timer);
    /// After the fins, whose target and blending it leaves in place.
    void draw(const SceneTarget& target, PassTimer& timer) const;

    /// What the last frame's physics took, if it had strands.
    std::optional<double> physics_milliseconds() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace floof
