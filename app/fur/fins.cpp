#include "fur/fins.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <numeric>

#include "fur/random.h"

namespace floof {

FinScatter scatter_fins(const CoatMesh& mesh, float spacing, std::uint32_t seed) {
    std::vector<double> areas;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](int index) { return glm::dvec3(mesh.vertices[mesh.indices[first + index]].middle); };
        areas.push_back(glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))) / 2);
    }
    constexpr double kMostFins = 40000;
    const double area_each =
        std::max(static_cast<double>(spacing) * spacing, std::accumulate(areas.begin(), areas.end(), 0.0) / kMostFins);

    FinScatter scatter{.spacing = static_cast<float>(std::sqrt(area_each))};
    Random random(seed);
    double owed = 0.5;  // Carried between triangles, so that ones smaller than a fin get their share.
    for (std::uint32_t triangle = 0; triangle < areas.size(); ++triangle) {
        owed += areas[triangle] / area_each;
        // Steps of the R2 sequence (Roberts, 2018) leave fewer gaps in a large triangle than chance would.
        glm::vec2 point = random.in_square();
        while (owed >= 1) {
            point = glm::fract(point + glm::vec2(0.7548777F, 0.5698403F));
            scatter.roots.push_back({triangle, random.unit(), point.x + point.y > 1 ? 1.0F - point : point});
            owed -= 1;
        }
    }
    return scatter;
}

}  // namespace floof
