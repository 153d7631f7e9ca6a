#pragma once

#include <array>

#include "fur/strands/guide_curve.h"
#include "fur/strands/settings.h"
#include "render/strands/bindings.h"

namespace floof {

static_assert(glsl::MOST_COLLIDERS >= kMostColliders);

/// Laid out as the Colliders block of shaders/strands/colliders.glsl.
struct alignas(16) ColliderUniforms {
    std::array<Ball, glsl::MOST_COLLIDERS> colliders{};
    std::array<Ball, glsl::MOST_OBSTACLES> obstacles{};
    int collider_count = 0;
    int obstacle_count = 0;
};

/// Where one surface's strands start in each of the joined buffers, in their items.
struct StrandPlace {
    int first_guide = 0;
    int first_strand = 0;
    int first_swing = 0;
    int first_curve = 0;
    int first_point = 0;
    int first_root_row = 0;
    int lobe_layer = 0;
};

/// Laid out as STRAND_MEMBERS in shaders/strands/strands.glsl.
struct alignas(16) StrandUniforms {
    StrandUniforms() = default;
    /// Fills in what follows from the preset and the styling, and leaves the rest of the frame to the caller.
    StrandUniforms(const StrandParams& params, const Styling& styling);

    glm::vec3 root_colour{0};
    float colour_variation = 0;
    glm::vec3 tip_colour{0};
    float alpha = 0;
    glm::vec3 lobe_strengths{0};
    float self_shadow = 0;
    glm::vec3 drawn_cut{0};
    float width = 0;
    glm::vec3 caster_cut{0};
    float taper = 0;
    float height = 0;
    float displacement = 0;
    float comb_scale = 0;
    float comb = 0;
    float lean = 0;
    float gravity = 0;
    float grow_tangents = 0;
    float undercoat = 0;
    float clump = 0;
    float clump_width = 0;
    float curl = 0;
    float curl_turns = 0;
    float tousle = 0;
    float deviation = 0;
    float length_variation = 0;
    float guide_lod = 1;
    float shadows = 0;
    float depth_range = 1;
    float longest_shells = 0;
    float layer_bias = 0;
    int segments = 0;
    int pieces = 0;
    int drawn = 0;
    int first_key = 0;
    StrandPlace place;
};

}  // namespace floof
