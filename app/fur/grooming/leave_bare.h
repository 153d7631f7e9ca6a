#pragma once

#include "fur/grooming/canvas.h"

namespace floof {

/// What a click leaves bare.
enum class BarePick {
    kColourPatch,  ///< The colour that was clicked, as far as it runs unbroken.
    kColour,       ///< That colour, everywhere.
    kIsland,       ///< The connected piece of the model.
    kUvIsland,     ///< The piece of it that the UVs keep together.
    kSurface,
};

/// `tolerance`, 0..1, is how far a colour may differ from the one that was clicked.
void leave_bare(GroomDraft& draft, const SkinPoint& clicked, BarePick pick, float tolerance, bool symmetric = false);

/// How far apart two of Skin::colour's are, 0..1.
float colour_difference(const glm::vec3& one, const glm::vec3& other);

/// Multiplies the mask's alpha, within `reach` of a point, by what `kept` gives for each texel.
void thin_fur(GroomDraft& draft, const glm::vec3& centre, float reach,
              const std::function<float(const SkinPoint&)>& kept);

}  // namespace floof
