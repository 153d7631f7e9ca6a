#include "fur/strands/growth.h"

#include <algorithm>
#include <glm/common.hpp>
#include <unordered_map>

#include "fur/strands/rope_roots.h"
#include "material/strand_params.h"

namespace floof {
namespace {

/// Makes guides as strands ask for them: at the mesh's vertices and, in a coarse triangle, on a lattice between them.
class GuideLattice {
public:
    GuideLattice(const StrandField& field, float density, std::vector<Guide>& guides)
        : field_(field), density_(density), guides_(guides), at_vertex_(field.skin.resting.size(), kNone) {}

    Strand strand_at(const Root& root) {
        const std::uint32_t triangle = root.point.triangle;
        const double across = std::sqrt(2 * field_.skin.area(triangle)) * density_;
        const int steps = static_cast<int>(std::lround(std::clamp(across, 1.0, kMostSteps)));
        const glm::vec2 place = root.point.later_weights * (static_cast<float>(steps) * 0.999999F);
        const glm::ivec2 cell(place);
        const glm::vec2 part = place - glm::vec2(cell);
        const bool upside_down = part.x + part.y > 1 && cell.x + cell.y + 2 <= steps;
        const auto guide = [&](int x, int y) { return guide_at(triangle, cell + glm::ivec2(x, y), steps); };
        return {.guides = upside_down ? glm::uvec3{guide(1, 1), guide(0, 1), guide(1, 0)}
                                      : glm::uvec3{guide(0, 0), guide(1, 0), guide(0, 1)},
                .later_weights = upside_down ? 1.0F - part : part,
                .length = field_.length(root.point),
                .random = root.random,
                .point = root.point};
    }

private:
    static constexpr std::uint32_t kNone = ~0U;
    static constexpr double kMostSteps = 64;

    std::uint32_t guide_at(std::uint32_t triangle, glm::ivec2 node, int steps) {
        const SkinSpot point{triangle, glm::vec2(node) / static_cast<float>(steps)};
        if (const int which = node.x == steps ? 1 : node.y == steps ? 2 : 0; which != 0 || node == glm::ivec2(0)) {
            std::uint32_t& guide = at_vertex_[field_.skin.corner(triangle, which)];
            guide = guide == kNone ? add(point) : guide;
            return guide;
        }
        const std::uint64_t key = std::uint64_t{triangle} << 16U | static_cast<unsigned>(node.x * 256 + node.y);
        if (const auto known = between_.find(key); known != between_.end()) {
            return known->second;
        }
        const glm::uvec3 parents{guide_at(triangle, {0, 0}, steps), guide_at(triangle, {steps, 0}, steps),
                                 guide_at(triangle, {0, steps}, steps)};
        const std::uint32_t guide = between_[key] = add(point);
        guides_[guide].parents = parents;
        // Those furthest from the corners are the worst served by them.
        const glm::vec3 weights = point.weights();
        guides_[guide].lod_rank = std::max(1.5F * std::max({weights.x, weights.y, weights.z}) - 0.5F, 0.0F);
        return guide;
    }

    std::uint32_t add(const SkinSpot& point) {
        constexpr float kShortest = 0.1F;  // Longer strands nearby still take their shape from it.
        const glm::vec2 comb = field_.skin.blend(point, [&](std::uint32_t vertex) {
            return field_.groom[vertex].comb * glm::vec2(1, field_.skin.resting[vertex].tangent.w);
        });
        guides_.push_back({.point = point, .length = std::max(field_.length(point), kShortest), .comb = comb});
        return guides_.size() - 1;
    }

    const StrandField& field_;
    float density_;
    std::vector<Guide>& guides_;
    std::vector<std::uint32_t> at_vertex_;
    std::unordered_map<std::uint64_t, std::uint32_t> between_;
};

/// Gives each strand the nearest leader on its own side of the skin. With none within `reach`, it leads itself.
void join_locks(const StrandSkin& skin, float reach, StrandGrowth& growth) {
    const auto cell_of = [&](const glm::vec3& place) {
        return glm::ivec3(glm::clamp(glm::floor(place / (2 * reach)), -1e6F, 1e6F));
    };
    const auto key_of = [](const glm::ivec3& cell) { return (cell.x * 2'097'169LL + cell.y) * 2'097'169LL + cell.z; };
    struct Leader {
        glm::vec3 position;
        glm::vec3 normal;
        std::uint32_t index;
    };
    std::unordered_map<std::int64_t, std::vector<Leader>> cells;
    for (std::uint32_t index = growth.count; index < growth.strands.size(); ++index) {
        const SkinSpot& point = growth.strands[index].point;
        const Leader leader{skin.position(point), skin.normal(point), index};
        const glm::ivec3 low = cell_of(leader.position - reach);
        for (int corner = 0; corner < 8; ++corner) {
            cells[key_of(low + glm::ivec3(corner % 2, corner / 2 % 2, corner / 4))].push_back(leader);
        }
    }
    for (std::uint32_t index = 0; index < growth.count; ++index) {
        Strand& strand = growth.strands[index];
        const glm::vec3 position = skin.position(strand.point);
        const glm::vec3 normal = skin.normal(strand.point);
        strand.leader = index;
        float nearest = reach * reach;
        for (const Leader& leader : cells[key_of(cell_of(position))]) {
            const float squared = glm::dot(leader.position - position, leader.position - position);
            if (squared < nearest && glm::dot(leader.normal, normal) > 0.2F) {
                nearest = squared;
                strand.leader = leader.index;
            }
        }
    }
}

}  // namespace

StrandGrowth grow_strands(const StrandField& field, GrowthSettings settings) {
    if (field.skin.area() * settings.strand_density * settings.strand_density > kMostStrands) {
        const double excess = expected_roots(field, settings.strand_density) / kMostStrands;
        settings.strand_density /= static_cast<float>(std::sqrt(std::max(excess, 1.0)));
    }
    std::vector<Root> roots = scatter_roots(field, settings.strand_density, settings.seed, kMostStrands);
    StrandGrowth growth{.count = roots.size()};
    if (roots.empty()) {
        return growth;
    }
    // Leaders ignore the brushes, so that painting does not regroup the locks around it.
    const std::vector<GroomVertex> unpainted(field.groom.size());
    const std::vector<Root> leaders =
        scatter_roots({field.skin, field.density_map, field.height_map, unpainted},
                      settings.strand_density / settings.clump_size, ~settings.seed, kMostStrands / 4);
    roots.insert(roots.end(), leaders.begin(), leaders.end());

    GuideLattice lattice(field, std::min(settings.guide_density, settings.strand_density), growth.guides);
    std::stable_sort(roots.begin(), roots.end() - std::ssize(leaders),
                     [](const Root& a, const Root& b) { return a.rank < b.rank; });
    growth.strands.reserve(roots.size());
    for (const Root& root : roots) {
        growth.strands.push_back(lattice.strand_at(root));
    }
    join_locks(field.skin, 1.5F * settings.clump_size / settings.strand_density, growth);
    choose_ropes(field.skin, growth);
    return growth;
}

}  // namespace floof
