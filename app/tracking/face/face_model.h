#pragma once

#include <filesystem>
#include <string_view>

#include "tracking/face/head_pose.h"
#include "tracking/inference/network.h"

namespace floof {

/// Google's networks, checked to have the inputs and outputs that the tracker expects.
struct FaceModel {
    inference::Network detector;
    inference::Network mesh;
    std::optional<inference::Network> shapes;  ///< The fallback model has none.
    CanonicalFace canonical;

    /// For the user.
    std::string_view name() const {
        return shapes ? "Face Landmarker (478 points, 51 shapes)"
                      : "Face Mesh, the fallback (468 points, basic shapes, no gaze)";
    }
};

/// FLOOF_FACE_MODEL if set; else the full model in the user's cache or the sample data; else the cached fallback.
/// Throws Error if there is none.
std::filesystem::path find_face_model();

/// Reads `face_landmarker.task` or the fallback's packed assets. Throws Error if it is neither, or is damaged.
FaceModel load_face_model(const std::filesystem::path& path);

}  // namespace floof
