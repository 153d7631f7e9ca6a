#include "render/skin/surface_geometry.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "fur/groom_mask.h"
#include "render/memory_use.h"
#include "render/skin/detail_vertices.h"
#include "render/skin/seam_distances.h"

namespace floof {
namespace {

struct GpuVertex {
    glm::vec3 position;
    std::uint32_t first_influence;
    glm::vec3 normal;
    std::uint32_t influence_count;
    glm::vec3 fur_normal;
    std::uint32_t first_delta;
    glm::vec3 tangent;
    std::uint32_t delta_count;
    glm::vec2 comb;
    float length;
    float binormal_sign;
};

struct GpuFixed {
    glm::vec4 uv_sets;
    glm::vec2 chart;
    float curvature;
    float roughness;  ///< The Border, plus a quarter of the crease.
};

static_assert(sizeof(GpuVertex) == kBindVertexBytes && sizeof(GpuFixed) == kFixedBytes);

float pack_roughness(Border border, float crease) {
    return static_cast<float>(border) + std::min(crease, 2.0F) / 4;
}

/// What draws read of each vertex besides its pose, for the coat's own vertices and then the refined ones.
struct FixedData {
    explicit FixedData(const SurfaceCharts& charts) {
        for (std::size_t at = 0; at < charts.coat.vertices.size(); ++at) {
            const CoatVertex& vertex = charts.coat.vertices[at];
            const std::array<glm::vec2, 2> own = charts.source->bound[vertex.source].uv;
            const std::array<glm::vec2, 2> masked = charts.uv_sets(at);
            fixed.push_back(
                {{masked[0], masked[1]}, vertex.chart, vertex.curvature, pack_roughness(vertex.border, vertex.crease)});
            tints.push_back(charts.groom->vertices[vertex.source].tint);
            model_uvs.emplace_back(own[0], own[1]);
            colour_reaches.push_back(charts.to_seams[vertex.source]);
        }
        for (const CoatBlend& blend : charts.refined.vertices) {
            add_blend(blend, charts.coat);
        }
    }

    void add_blend(const CoatBlend& blend, const CoatMesh& coat) {
        GpuFixed sum{glm::vec4(0), glm::vec2(0), 0, 0};
        glm::vec4 tint(0);
        glm::vec4 uvs(0);
        float crease = 0;
        float reach = 0;
        // Only a point on an edge can lie on a border, and then both its ends do.
        Border border = blend.weights.x * blend.weights.y * blend.weights.z > 0 ? Border::kNone : Border::kOpenEdge;
        for (int corner = 0; corner < 3; ++corner) {
            const std::uint32_t from = blend.corners[corner];
            const float weight = blend.weights[corner];
            sum.uv_sets += weight * fixed[from].uv_sets;
            sum.chart += weight * fixed[from].chart;
            sum.curvature += weight * fixed[from].curvature;
            tint += weight * tints[from];
            uvs += weight * model_uvs[from];
            reach += weight * colour_reaches[from];
            crease += weight * coat.vertices[from].crease;
            border = weight > 0 ? std::min(border, coat.vertices[from].border) : border;
        }
        sum.roughness = pack_roughness(border, crease);
        fixed.push_back(sum);
        tints.push_back(tint);
        model_uvs.push_back(uvs);
        colour_reaches.push_back(reach);
    }

    std::vector<GpuFixed> fixed;
    std::vector<glm::vec4> tints;
    std::vector<glm::vec4> model_uvs;
    std::vector<float> colour_reaches;
};

std::vector<GroomVertex> drawn_groom(const SurfaceSource& source, const ShellParams& shell,
                                     const SurfaceGroom* painted) {
    std::vector<GroomVertex> groom = read_groom(source.bound, shell, painted);
    if (source.ignores_vertex_colours) {
        for (GroomVertex& vertex : groom) {
            vertex.tint = glm::vec4(1);
        }
    }
    return groom;
}

float bare_share_of(const SurfaceSource& source, std::span<const GroomVertex> groom) {
    constexpr float kStubble = 0.05F;
    double bare = 0;
    double all = 0;
    for (std::size_t first = 0; first < source.indices.size(); first += 3) {
        const std::span corners = std::span(source.indices).subspan(first, 3);
        const auto place = [&](int corner) { return glm::dvec3(source.resting[corners[corner]].position); };
        const double area = glm::length(glm::cross(place(1) - place(0), place(2) - place(0)));
        all += area;
        bare += std::ranges::any_of(corners, [&](std::uint32_t at) { return groom[at].length < kStubble; }) ? area : 0;
    }
    return all > 0 ? static_cast<float>(bare / all) : 1;
}

std::vector<std::uint32_t> neighbour_lists(const CoatMesh& coat, const StretchWedges& stretch) {
    std::vector<std::uint32_t> lists;
    const std::uint32_t first_list = 4 * coat.vertices.size();
    for (std::size_t at = 0; at < coat.vertices.size(); ++at) {
        const std::uint32_t first = first_list + coat.vertices[at].first_neighbour;
        lists.insert(lists.end(),
                     {first, first + coat.vertices[at].neighbour_count, stretch.starts[at], stretch.starts[at + 1]});
    }
    lists.insert(lists.end(), coat.neighbours.begin(), coat.neighbours.end());
    return lists;
}

std::vector<GpuVertex> gpu_vertices(const SurfaceSource& source, const CoatMesh& coat,
                                    std::span<const GroomVertex> groom) {
    std::vector<GpuVertex> vertices;
    vertices.reserve(coat.vertices.size());
    for (const CoatVertex& vertex : coat.vertices) {
        const Vertex& bound = source.bound[vertex.source];
        const GroomVertex& groomed = groom[vertex.source];
        const std::uint32_t first_delta = source.first_delta[vertex.source];
        vertices.push_back({bound.position, bound.first_influence, bound.normal, bound.influence_count,
                            bound.fur_normal, first_delta, bound.tangent,
                            source.first_delta[vertex.source + 1] - first_delta, groomed.comb, groomed.length,
                            bound.tangent.w});
    }
    return vertices;
}

}  // namespace

CoatShape::CoatShape(const ShellParams& shell)
    : rounded{.enabled = shell.enabled && shell.length > 0,
              .length = shell.enabled ? std::exp2(std::round(2 * std::log2(shell.length)) / 2) : 0,
              .direction_multiplier = std::round(2 * shell.direction_multiplier) / 2,
              .vertex_color = shell.vertex_color,
              .flip_green = shell.flip_green,
              .comb_from_srgb = shell.comb_from_srgb} {}

GroomReading::GroomReading(std::shared_ptr<const SurfaceSource> surface, const ShellParams& shell,
                           std::shared_ptr<const SurfaceGroom> groom)
    : source(std::move(surface)),
      painted(std::move(groom)),
      vertices(drawn_groom(*source, shell, painted.get())),
      tinted(std::ranges::any_of(vertices, [](const GroomVertex& vertex) { return vertex.tint != glm::vec4(1); })),
      all_bare(std::ranges::all_of(vertices, [](const GroomVertex& vertex) { return vertex.length == 0; })),
      bare_share(bare_share_of(*source, vertices)) {}

std::size_t GroomReading::bytes() const {
    return total_bytes(painted, vertices);
}

SurfaceCharts::SurfaceCharts(const CoatShape& coat_shape, std::shared_ptr<const GroomReading> reading,
                             float avatar_radius)
    : source(reading->source),
      shape(coat_shape),
      groom(std::move(reading)),
      layout(generated_layout(groom->painted.get())) {
    coat = groom->all_bare || !shape.rounded.enabled
               ? bare_mesh(source->resting, source->indices)
               : build_coat_mesh(source->resting, source->indices,
                                 coat_middle(source->resting, groom->vertices, shape.rounded));
    to_seams = seam_distances(coat, source->resting, 0.1F * avatar_radius);
    if (layout) {
        mask_uvs = cut_along_layout(coat, *layout);
    }
    constexpr float kRefinedEdge = 0.014F;  // As a share of the avatar's radius, which the shadow map spans.
    refined = refine_coat(coat, source->resting, kRefinedEdge * avatar_radius);
    if (refined.indices.empty() && coat.typical_edge > 0) {
        constexpr float kFinestError = 1.0F / 3500;  // Under a pixel, when a small head fills 720 rows.
        simplified = simplify_coat(detail_vertices(*this, avatar_radius), coat.indices, kFinestError * avatar_radius);
    }
    stretch = {coat, *source};
}

std::array<glm::vec2, 2> SurfaceCharts::uv_sets(std::size_t vertex) const {
    std::array<glm::vec2, 2> sets = source->bound[coat.vertices[vertex].source].uv;
    if (layout) {
        sets[layout->uv_set] = mask_uvs[vertex];
    }
    return sets;
}

SurfaceGeometry::SurfaceGeometry(SurfaceCharts charts) : SurfaceCharts(std::move(charts)) {
    const FixedData data(*this);
    first_groom_ = groom;
    can_stretch = !stretch.wedges.empty();
    bind_vertices = gl::Buffer::writable("bind vertices", vertex_count() * sizeof(GpuVertex));
    bind_vertices.write(gpu_vertices(*groom->source, coat, groom->vertices));
    indices = {"indices", coat.indices};
    others = {"refined or simplified indices", other_indices()};
    blends = {"refined vertices", refined.vertices};
    fixed = {"fixed vertex data", data.fixed};
    colour_reaches = {"colour reaches", data.colour_reaches};
    tints = {gl::Buffer("tints", data.tints), GL_RGBA32F};
    model_uvs = {gl::Buffer("model UVs", data.model_uvs), GL_RGBA32F};
    neighbours = {"neighbours", neighbour_lists(coat, stretch)};
    wedges = {"wedges", stretch.wedges};
    stretch = {};
    bytes_ = groom->bytes() + total_bytes(coat.vertices, coat.indices, coat.neighbours, refined.vertices,
                                          other_indices(), to_seams, colour_reaches, bind_vertices, indices, others,
                                          blends, fixed, tints, model_uvs, neighbours, wedges);
}

std::span<const SimplifiedCoat::Level> SurfaceGeometry::simpler_levels() const {
    return std::span(simplified.levels).first(first_groom_.lock() == groom ? simplified.levels.size() : 0);
}

bool SurfaceGeometry::fits(const CoatShape& coat_shape, const GroomReading& reading) const {
    return source == reading.source && shape == coat_shape && layout == generated_layout(reading.painted.get()) &&
           groom->all_bare == reading.all_bare;
}

void SurfaceGeometry::regroom(const std::shared_ptr<const GroomReading>& reading) {
    if (reading != groom) {
        groom = reading;
        bind_vertices.write(gpu_vertices(*groom->source, coat, groom->vertices));
    }
}

}  // namespace floof
