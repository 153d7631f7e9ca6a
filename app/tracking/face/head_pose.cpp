#include "tracking/face/head_pose.h"

#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

namespace floof {
namespace {

/// Cameras do not tell theirs; this is the one that the networks' makers assume.
constexpr float kVerticalViewDegrees = 63;
constexpr float kMetresPerCentimetre = 0.01F;

/// Y up and Z toward the camera, about the point on its axis at the face's depth, in pixels at that depth.
std::vector<glm::vec3> undo_perspective(const Landmarks& landmarks, glm::vec2 picture_size, float focal_length) {
    float mean_depth = 0;
    for (std::size_t point = 0; point < kMeshPoints; ++point) {
        mean_depth += landmarks[point].z / kMeshPoints;
    }
    std::vector<glm::vec3> points(kMeshPoints);
    for (std::size_t point = 0; point < kMeshPoints; ++point) {
        const float z = mean_depth - landmarks[point].z;
        const glm::vec2 flat = (glm::vec2(landmarks[point]) - picture_size / 2.0F) * (1 - z / focal_length);
        points[point] = {flat.x, -flat.y, z};
    }
    return points;
}

glm::vec3 weighted_centre(const std::vector<glm::vec3>& points, const std::vector<float>& weights) {
    glm::vec3 sum(0);
    float total = 0;
    for (std::size_t point = 0; point < points.size(); ++point) {
        sum += weights[point] * points[point];
        total += weights[point];
    }
    return sum / total;
}

/// The orthogonal factor of a matrix, by Newton's iteration with scaling (Higham, "Computing the polar decomposition").
glm::mat3 nearest_rotation(glm::mat3 matrix) {
    for (int step = 0; step < 12; ++step) {
        matrix /= std::cbrt(glm::determinant(matrix));
        matrix = (matrix + glm::transpose(glm::inverse(matrix))) / 2.0F;
    }
    return matrix;
}

}  // namespace

std::optional<HeadPose> fit_head_pose(const CanonicalFace& canonical, const Landmarks& landmarks,
                                      glm::vec2 picture_size) {
    const float focal_length = picture_size.y / 2 / std::tan(glm::radians(kVerticalViewDegrees / 2));
    std::vector<glm::vec3> points = undo_perspective(landmarks, picture_size, focal_length);
    const glm::vec3 seen_centre = weighted_centre(points, canonical.weights);
    const glm::vec3 canonical_centre = weighted_centre(canonical.points, canonical.weights);

    glm::mat3 covariance(0);
    float spread = 0;
    for (std::size_t point = 0; point < kMeshPoints; ++point) {
        const glm::vec3 from = canonical.points[point] - canonical_centre;
        covariance += canonical.weights[point] * glm::outerProduct(points[point] - seen_centre, from);
        spread += canonical.weights[point] * glm::dot(from, from);
    }
    covariance /= spread;
    if (!(glm::determinant(covariance) > 1e-9F)) {
        return std::nullopt;
    }
    const glm::mat3 rotation = nearest_rotation(covariance);
    const glm::mat3 stretch = glm::transpose(rotation) * covariance;
    const float pixels_per_centimetre = stretch[0][0] + stretch[1][1] + stretch[2][2];
    if (!std::isnormal(pixels_per_centimetre)) {
        return std::nullopt;
    }
    const glm::vec3 origin = seen_centre / pixels_per_centimetre - rotation * canonical_centre;
    for (glm::vec3& point : points) {
        point = glm::transpose(rotation) * (point / pixels_per_centimetre - origin);
    }
    return HeadPose{rotation, kMetresPerCentimetre * (origin - glm::vec3(0, 0, focal_length / pixels_per_centimetre)),
                    std::move(points)};
}

}  // namespace floof
