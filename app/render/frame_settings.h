#pragma once

#include <glm/mat4x4.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "avatar/touch.h"
#include "material/effects.h"
#include "material/lighting.h"
#include "render/camera.h"

namespace floof {

enum class RenderMethod {
    kFast,       ///< Merges layers wherever the picture allows.
    kReference,  ///< One fully shaded draw a layer.
};

/// What may be given up for speed. As constructed, nothing is. Once a material has been drawn at full
/// quality, changing this makes no GL objects.
struct Quality {
    float layers = 1;      ///< The share of each material's layers to draw, up to 1. Less also merges them more.
    float resolution = 1;  ///< The share of the width and height to draw before enlarging, 0.25 to 1.
    float strands = 1;     ///< Multiplies the strands' level of detail.
    bool fins = true;
    bool shadows = true;
    bool fur = true;

    bool operator==(const Quality&) const = default;
};

struct PropModel;

/// A rigid thing that is drawn with the avatar. Fur stops short of it.
struct PlacedProp {
    std::shared_ptr<const PropModel> model;
    glm::mat4 to_scene{1};  ///< It must scale all axes alike.
    glm::vec3 tint{1};      ///< sRGB.
    std::size_t id = 0;     ///< In a live frame, the last model that had this number shows until a new one is uploaded.
};

struct FrameSettings {
    int width = 1280;
    int height = 720;
    Camera camera;
    Lighting lighting;
    RenderMethod method = RenderMethod::kFast;
    Quality quality;
    /// Seconds, for the coat's motion and the wind. Without it the coat is at rest.
    std::optional<double> time;
    /// The frame does not wait for a change of material or groom. Jobs make the new fur, and the old shows meanwhile.
    bool live = false;
    /// Draws the guide lines of the materials that ask for them. Turn it off for a picture that viewers will see.
    bool guides = true;
    /// A live frame shows an effect that has just been turned on once jobs have compiled it.
    Effects effects;

    /// Balls that press the fur. With a `time`, it lies as they stroked it, and springs back once they have gone.
    std::vector<Touch> touches;
    std::vector<PlacedProp> props;

    /// Hands each pass to the driver by itself. That is slower, but without it some drivers run passes together, and
    /// Renderer::pass_times() is then right only in its sum.
    bool separates_passes = false;
    /// For a frame that is drawn unseen before live ones. It runs even the programs that have nothing to draw yet, as
    /// some drivers compile a program only then.
    bool warms_up = false;
};

}  // namespace floof
