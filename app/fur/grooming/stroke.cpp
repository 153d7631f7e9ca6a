#include "fur/grooming/stroke.h"

#include <algorithm>
#include <glm/glm.hpp>

namespace floof {
namespace {

constexpr float kPullOfOneDab = 0.6F;   // Comb and smooth build up from dab to dab.
constexpr float kRegrownLength = 0.4F;  // The least that regrowing leaves.

/// The lean of a hair that is combed toward `direction`. It eases off where that points straight in or out.
glm::vec2 comb_toward(const Vertex& vertex, const glm::vec3& direction) {
    const glm::vec2 comb = CombFrame(vertex).to_comb(direction);
    return comb / std::max(glm::length(comb), 0.4F);
}

}  // namespace

std::optional<Dab> mirrored(const Skin& skin, const Dab& dab) {
    const glm::vec3 flip(-1, 1, 1);
    const glm::vec3 middle(skin.figure_of(skin.corner(dab.point.triangle, 0)).middle, 0, 0);
    const std::optional<SkinPoint> point =
        skin.tree.nearest((skin.position(dab.point) - middle) * flip + middle, dab.radius);
    return point ? std::optional(Dab{*point, dab.radius, dab.toward_eye * flip, dab.direction * flip}) : std::nullopt;
}

Stroke::Stroke(Canvas& canvas, const Brush& brush, std::vector<Material> materials, Grooms grooms)
    : brush_(brush),
      draft_(canvas, std::move(materials), std::move(grooms)),
      vertex_cover_(canvas.skin().rest.size()),
      texel_cover_(canvas.avatar()->surfaces.size()) {}

float Stroke::weight_at(const Dab& dab, const glm::vec3& offset, const glm::vec3& normal) const {
    const float inward = 1 - glm::length(offset) / dab.radius;
    return inward <= 0 ? 0
                       : glm::smoothstep(0.0F, std::max(brush_.falloff, 0.05F), inward) *
                             glm::smoothstep(-0.45F, -0.15F, glm::dot(normal, dab.toward_eye));
}

std::vector<Stroke::Touch> Stroke::touches(std::span<const Dab> dabs) const {
    const Skin& skin = draft_.skin();
    std::vector<glm::vec3> centres;
    for (const Dab& dab : dabs) {
        centres.push_back(skin.position(dab.point));
    }
    std::vector<Touch> touched;
    for (std::size_t surface = 0; surface < skin.avatar.surfaces.size(); ++surface) {
        const Surface& own = skin.avatar.surfaces[surface];
        const std::uint32_t end = own.first_vertex + (draft_.has_fur(surface) ? own.vertex_count : 0);
        for (std::uint32_t vertex = own.first_vertex; vertex < end; ++vertex) {
            const std::uint32_t point = skin.welded.point_of_vertex[vertex];
            Touch touch{surface, vertex};
            float sum = 0;
            for (std::size_t at = 0; at < dabs.size(); ++at) {
                float weight =
                    weight_at(dabs[at], skin.welded.positions[point] - centres[at], skin.welded.normals[point]);
                // A brush that is smaller than the triangle under it still takes hold of its corners.
                for (int corner = 0; corner < 3; ++corner) {
                    if (skin.welded.triangles[dabs[at].point.triangle][corner] == point) {
                        weight = std::max(weight, dabs[at].point.weights[corner]);
                    }
                }
                touch.weight = std::max(touch.weight, weight * brush_.strength);
                touch.direction += weight * dabs[at].direction;
                sum += weight;
            }
            if (touch.weight > 0) {
                touch.direction /= sum;
                touched.push_back(touch);
            }
        }
    }
    return touched;
}

GroomPoint& Stroke::point_of(const Touch& touch) {
    return draft_.points(touch.surface)[touch.vertex - draft_.skin().avatar.surfaces[touch.surface].first_vertex];
}

void Stroke::paint_points(std::span<const Touch> touched) {
    for (const Touch& touch : touched) {
        GroomPoint& point = point_of(touch);
        float& cover = vertex_cover_[touch.vertex];
        const float step = touch.weight > cover ? (touch.weight - cover) / (1 - cover) : 0;
        cover = std::max(cover, touch.weight);
        if (brush_.kind == BrushKind::kComb) {
            const glm::vec2 lean = brush_.value * comb_toward(draft_.skin().rest[touch.vertex], touch.direction);
            point.comb = glm::mix(point.comb, lean, kPullOfOneDab * touch.weight);
        } else if (brush_.kind == BrushKind::kStrandDensity) {
            point.strand_density = glm::mix(point.strand_density, brush_.value, step);
        } else if (brush_.kind == BrushKind::kStrandHeight) {
            point.strand_height = glm::mix(point.strand_height, brush_.value, step);
        } else if (brush_.kind == BrushKind::kRegrow) {
            point.length = std::max(point.length, glm::mix(point.length, kRegrownLength, step));
        } else if (point.length > 0) {  // Eyes beside the brush stay bare.
            point.length = std::max(glm::mix(point.length, brush_.value, step), 0.01F);
        }
    }
}

void Stroke::smooth_points(std::span<const Touch> touched) {
    const Skin& skin = draft_.skin();
    glm::vec3 lean(0);
    glm::vec4 sums(0);  // Of the lean's size, the length, and the strands' density and height.
    float total = 0;
    for (const Touch& touch : touched) {
        const GroomPoint& point = point_of(touch);
        const float weight = point.length > 0 ? touch.weight : 0;
        lean += weight * CombFrame(skin.rest[touch.vertex]).to_scene(point.comb);
        sums += weight * glm::vec4(glm::length(point.comb), point.length, point.strand_density, point.strand_height);
        total += weight;
    }
    for (const Touch& touch : touched) {
        if (GroomPoint& point = point_of(touch); point.length > 0) {
            const float pull = kPullOfOneDab * touch.weight / 2;
            const glm::vec4 mean = sums / total;
            point = {glm::mix(point.comb, mean.x * comb_toward(skin.rest[touch.vertex], lean / std::max(sums.x, 1e-6F)),
                              pull),
                     glm::mix(point.length, mean.y, pull), glm::mix(point.strand_density, mean.z, pull),
                     glm::mix(point.strand_height, mean.w, pull)};
        }
    }
}

void Stroke::paint_mask(const Dab& dab, int channel, float value) {
    const Skin& skin = draft_.skin();
    const glm::vec3 centre = skin.position(dab.point);
    for (const std::uint32_t triangle : skin.tree.around(centre, dab.radius)) {
        const std::size_t surface = skin.surface_of(triangle);
        if (!draft_.has_fur(surface) || skin.tree.nearest_on(triangle, centre).distance > dab.radius) {
            continue;
        }
        if (brush_.kind != BrushKind::kShave && brush_.kind != BrushKind::kRegrow) {
            draft_.absorb_preset_mask(surface);
        }
        Image& mask = draft_.mask(surface);
        std::vector<TexelCover>& covers = texel_cover_[surface];
        covers.resize(mask.rgba.size() / 4);
        glm::mat3 offsets;
        glm::mat3 normals;
        for (int corner = 0; corner < 3; ++corner) {
            offsets[corner] = skin.rest[skin.corner(triangle, corner)].position - centre;
            normals[corner] = skin.rest[skin.corner(triangle, corner)].fur_normal;
        }
        for (const Texel& texel : draft_.texels(surface, triangle)) {
            const glm::vec3 weights = texel.weights();
            const float weight = brush_.strength * weight_at(dab, offsets * weights, normals * weights);
            TexelCover& was = covers[texel.index];
            if (const auto cover = static_cast<std::uint8_t>(255 * weight); cover > was.cover) {
                std::uint8_t& byte = mask.rgba[std::size_t{4} * texel.index + channel];
                was = {cover, was.cover == 0 ? byte : was.before};
                byte = static_cast<std::uint8_t>(std::lround(glm::mix<float>(was.before, 255 * value, weight)));
            }
        }
    }
}

void Stroke::add(const Dab& dab) {
    std::vector<Dab> dabs{dab};
    if (const std::optional<Dab> twin = brush_.symmetric ? mirrored(draft_.skin(), dab) : std::nullopt) {
        dabs.push_back(*twin);
    }
    const BrushKind kind = brush_.kind;
    for (const Dab& each : dabs) {
        if (kind == BrushKind::kSmooth) {
            smooth_points(touches({&each, 1}));
        } else if (kind == BrushKind::kShave || kind == BrushKind::kRegrow) {
            paint_mask(each, 3, kind == BrushKind::kShave ? 0 : 1);
        } else if (kind >= BrushKind::kMaskRed && kind <= BrushKind::kMaskAlpha) {
            paint_mask(each, static_cast<int>(kind) - static_cast<int>(BrushKind::kMaskRed), brush_.value);
        }
    }
    if (kind == BrushKind::kComb
            ? dab.direction != glm::vec3(0)
            : kind == BrushKind::kLength || kind == BrushKind::kRegrow || kind >= BrushKind::kStrandDensity) {
        paint_points(touches(dabs));
    }
}

}  // namespace floof
