#include "fur/strands/guide_curve.h"

#include <algorithm>

#include "avatar/rest_shape.h"

namespace floof {
namespace {

/// Turns `direction` toward `axis` until the cosine between them is at least `least`.
glm::vec3 within_cone(const glm::vec3& direction, const glm::vec3& axis, float least) {
    const float cosine = glm::dot(direction, axis);
    if (cosine >= least) {
        return direction;
    }
    const float wanted = std::min(least, 1.0F);
    return axis * wanted + tangent_along(direction, axis) * std::sqrt(1 - wanted * wanted);
}

}  // namespace

GuidePlace place_guide(const StrandSkin& skin, const Guide& guide, std::span<const glm::mat4> joints,
                       const Styling& styling) {
    const glm::mat3 posed = skin.blend(guide.point, [&](std::uint32_t index) {
        const Vertex& vertex = skin.bound[index];
        glm::mat4 matrix(0);
        for (const Influence& influence : skin.influences.subspan(vertex.first_influence, vertex.influence_count)) {
            matrix += joints[influence.joint] * influence.weight;
        }
        const glm::mat3 axes(matrix);
        const float mirror = glm::determinant(axes) < 0 ? -1.0F : 1.0F;
        return glm::mat3(glm::vec3(matrix * glm::vec4(vertex.position, 1)),
                         normalize_or(mirror * (cofactors(axes) * vertex.fur_normal), {}),
                         normalize_or(axes * glm::vec3(vertex.tangent), {}));
    });
    const glm::vec3 normal = normalize_or(posed[1], {0, 1, 0});
    const glm::vec3 tangent = tangent_along(posed[2], normal);
    return {.root = posed[0] + normal * styling.displacement,
            .normal = normal,
            .tangent = tangent,
            .comb = styling.comb_scale * (guide.comb.x * tangent + guide.comb.y * glm::cross(normal, tangent)),
            .length = guide.length * styling.height};
}

glm::vec3 kept_outside(glm::vec3 direction, const glm::vec3& from, int segment, const GuidePlace& place,
                       const Styling& styling, std::span<const Ball> balls) {
    const float step = place.length / static_cast<float>(styling.segments);
    const float travelled = step * static_cast<float>(segment);
    // Parts too thin for a ball are taken to curve away about as fast as a head does.
    direction = within_cone(direction, place.normal, 0.1F - travelled / (0.1F * styling.avatar_height));
    // The gap grows toward the tip, so that a strand lies over those that start further down.
    const float gap = (travelled + step) * (0.1F + std::min(0.6F * styling.undercoat / place.length, 0.25F));
    for (const Ball& ball : balls) {
        const glm::vec3 outward = from - ball.centre;
        const float squared = glm::dot(outward, outward);
        if (const float reach = ball.radius + gap + step; squared >= reach * reach || squared == 0) {
            continue;
        }
        const float radius = std::min(ball.radius, glm::distance(place.root, ball.centre)) + gap;
        const float distance = std::sqrt(squared);
        const float spare = squared - radius * radius;
        // A long segment must clear the ball with its middle, a short one with its end.
        const float least = spare > 0 && step * step > spare ? -std::sqrt(spare) / distance
                                                             : -(spare + step * step) / (2 * distance * step);
        direction = within_cone(direction, outward / distance, least);
    }
    return direction;
}

void groom_guide(const GuidePlace& place, const Styling& styling, std::span<const Ball> balls,
                 std::span<glm::vec3> points) {
    constexpr float kFlattest = 1.4F;  // Radians from the normal.
    const float combed = glm::length(place.comb);
    const float tilt = kFlattest * (styling.grow_tangents ? 1 : styling.lean * std::min(combed, 1.0F));
    glm::vec3 direction =
        place.normal * std::cos(tilt) + (combed > 0.05F ? place.comb / combed : place.tangent) * std::sin(tilt);
    const auto segments = static_cast<float>(styling.segments);
    const glm::vec3 down(0, -styling.gravity * place.length / styling.height, 0);
    const glm::vec3 bend = 2 / segments * (styling.comb * place.comb + down);
    points[0] = place.root;
    for (int segment = 0; segment < styling.segments; ++segment) {
        direction = normalize_or(direction + bend * (segment == 0 ? 0.5F : 1.0F), direction);
        direction = kept_outside(direction, points[segment], segment, place, styling, balls);
        points[segment + 1] = points[segment] + direction * (place.length / segments);
    }
}

}  // namespace floof
