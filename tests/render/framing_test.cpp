#include "render/framing.h"

#include "avatar/character.h"
#include "avatar/posing.h"
#include "avatar/skinning.h"
#include "avatar/topology.h"
#include "fur/strands/grey_map.h"
#include "fur/strands/settings.h"
#include "probe.h"

namespace floof::test {
namespace {

constexpr std::array kAspects = {16.0F / 9, 4.0F / 3, 1.0F, 3.0F / 4, 9.0F / 16};

/// The bounds, from -1 to 1 across the picture, of the points that are not under it.
Bounds seen_bounds(const std::vector<glm::vec3>& points, const Camera& camera, float aspect) {
    Bounds seen;
    for (const glm::vec3& point : points) {
        const float half_height = (camera.eye.z - point.z) * std::tan(glm::radians(camera.fov_degrees) / 2);
        const glm::vec2 place = glm::vec2(point - camera.eye) / (half_height * glm::vec2(aspect, 1));
        if (place.y > -1) {
            seen.add({place, 0});
        }
    }
    return seen;
}

bool clears_top_and_sides(const Bounds& seen) {
    return seen.min.x > -1 && seen.max.x < 1 && seen.max.y < 1;
}

/// The skin under a node, and the tips of its shells and strands when they stand straight out to a `share` of their
/// length.
std::vector<glm::vec3> furred_points(const LoadedAvatar& loaded, const Pose& pose, int node, float share = 1) {
    const Avatar& avatar = loaded.avatar;
    const std::vector<Vertex> vertices = posed_vertices(avatar, pose);
    const float height = avatar_height(bounds_of(vertices));
    const Material& coat = loaded.materials.front();
    const GreyMap densities(find_map(coat, "strands.density_map"));
    const GreyMap heights(find_map(coat, "strands.height_map"));
    const float shells = resolved_shell(coat, height).length;
    const float strands = resolved_strands(coat, height, 1).height;
    std::vector<glm::vec3> points;
    for (const Vertex& vertex : std::span(vertices).first(avatar.surfaces.front().vertex_count)) {
        const Influence& strongest =
            *std::ranges::max_element(influences_of(avatar.mesh, vertex), {}, &Influence::weight);
        if (is_within(avatar.skeleton, avatar.skeleton.joints[strongest.joint].node, node)) {
            const float strand = densities.at(vertex.uv[0]) > 0.1F ? strands * heights.at(vertex.uv[0]) : 0;
            points.push_back(vertex.position);
            points.push_back(vertex.position + vertex.fur_normal * share * vertex.colour.a * std::max(shells, strand));
        }
    }
    return points;
}

TEST(DefaultFramings, HoldTheEarsAndTailOfTheBundledModelsWithTheirFur) {
    for (const char* name : {"fox", "snow_leopard"}) {
        const LoadedAvatar loaded = load_avatar(name);
        const Avatar& avatar = loaded.avatar;
        const Pose rest = standing_pose(avatar);
        const int head_bone = human_bone(avatar.rig, "head");
        Pose tilted = rest;
        turn_node(avatar.skeleton, tilted, head_bone, glm::angleAxis(glm::radians(10.0F), glm::vec3(0, 0, 1)));
        Pose shouting = rest;
        shouting.morph_weights.at(index_named(avatar.mesh.morphs, "jawOpen")) = 1;
        const std::vector<glm::vec3> open_mouthed = furred_points(loaded, shouting, head_bone, 0);
        const std::vector<glm::vec3> all = furred_points(loaded, rest, 0);
        const std::vector<glm::vec3> head = furred_points(loaded, rest, head_bone);
        const std::vector<glm::vec3> tilted_head = furred_points(loaded, tilted, head_bone, 0.5F);
        const std::vector<glm::vec3> tail = furred_points(loaded, rest, node_named(avatar, "Tail1"));
        ASSERT_FALSE(tail.empty());
        for (const float aspect : kAspects) {
            SCOPED_TRACE(fmt::format("{} at {}", name, aspect));
            const auto framed = [&](Framing framing) {
                return fit_camera(avatar, rest, FurRoom::kUsual, framing, aspect);
            };
            const Bounds full = seen_bounds(all, framed(Framing::kFull), aspect);
            EXPECT_TRUE(clears_top_and_sides(full));
            EXPECT_GT(full.min.y, -0.99F) << "the feet are in";

            const Camera bust = framed(Framing::kBust);
            EXPECT_TRUE(clears_top_and_sides(seen_bounds(all, bust, aspect)));
            EXPECT_TRUE(clears_top_and_sides(seen_bounds(tilted_head, bust, aspect)));
            EXPECT_LT(seen_bounds(all, bust, aspect).min.y, -0.99F) << "a bust stands on the bottom edge";

            const Camera close = framed(Framing::kHead);
            const Bounds face = seen_bounds(head, close, aspect);
            EXPECT_TRUE(clears_top_and_sides(face));
            EXPECT_TRUE(clears_top_and_sides(seen_bounds(tilted_head, close, aspect)));
            EXPECT_GT(seen_bounds(open_mouthed, close, aspect).min.y, -0.99F) << "an open mouth is in";
            EXPECT_GT(std::max(face.size().x, face.size().y), 1.3F) << "it is still a head shot";
            const bool holds_tail = clears_top_and_sides(seen_bounds(tail, close, aspect));
            float highest = -1;
            for (const glm::vec3& point : tail) {
                const Bounds seen = seen_bounds({point}, close, aspect);
                highest = clears_top_and_sides(seen) ? std::max(highest, seen.max.y) : highest;
            }
            // A narrow picture could keep the tail lower only by pushing the head down.
            EXPECT_TRUE(holds_tail || highest < (aspect > 1 ? -1.0F / 3 : face.centre().y))
                << "a tail that is not held stays low: " << highest;
            EXPECT_GT(face.max.y, aspect > 1 ? 0.5F : std::min(0.65F, -face.min.y - 0.05F))
                << "the top is not left empty";
        }
    }
}

/// Two units tall, with a head of 0.4. The caller adds to it.
struct StickFigure {
    StickFigure() {
        model.bind(head);
        model.mesh(joined(placed(sphere(8), 0.5F, {0, 1.35F, 0}), placed(sphere(8), 0.5F, {0, 0.25F, 0})), "body");
        model.bind(hips);
    }

    void add_ball(const glm::vec3& centre, int node) { model.mesh(placed(sphere(8), 0.1F, centre), "part").bind(node); }
    Camera framed(Framing framing, float aspect) const { return frame_avatar(imported(model), {}, framing, aspect); }

    GlbBuilder model{placed(sphere(8), 0.4F, {0, 1.8F, 0}), "head"};
    int hips = model.node("Hips", -1, {0, 1, 0});
    int chest = model.node("Spine", hips, {0, 0.4F, 0});
    int neck = model.node("Neck", chest, {0, 0.15F, 0});
    int head = model.node("Head", neck, {0, 0.05F, 0});
};

TEST(DefaultFramings, SpreadArmsDoNotShrinkABustWithOrWithoutBones) {
    const float plain = StickFigure().framed(Framing::kBust, 1).eye.z;
    for (const bool has_bones : {true, false}) {
        StickFigure figure;
        for (const auto& [side, x] : {std::pair{"Left", 1.0F}, {"Right", -1.0F}}) {
            int arm = figure.chest;
            if (has_bones) {
                arm = figure.model.node(fmt::format("{}UpperArm", side), arm, {0.2F * x, 0.1F, 0});
                arm = figure.model.node(fmt::format("{}LowerArm", side), arm, {0.4F * x, 0, 0});
            }
            figure.add_ball({x, 1.5F, 0}, arm);
        }
        EXPECT_NEAR(figure.framed(Framing::kBust, 1).eye.z, plain, 0.01) << has_bones;
        EXPECT_TRUE(clears_top_and_sides(seen_bounds({{1.05F, 1.5F, 0}}, figure.framed(Framing::kFull, 0.5F), 0.5F)));
    }
}

TEST(DefaultFramings, HoldEarsAndATailThatHaveNoBonesOfTheirOwn) {
    const glm::vec3 ear(0.15F, 2.3F, 0);
    const glm::vec3 tail(-0.9F, 1.5F, -0.5F);
    StickFigure figure;
    figure.add_ball(ear, figure.neck);
    figure.add_ball(tail, figure.hips);
    for (const float aspect : kAspects) {
        EXPECT_TRUE(clears_top_and_sides(seen_bounds({ear}, figure.framed(Framing::kHead, aspect), aspect))) << aspect;
        const Bounds seen = seen_bounds({ear, tail}, figure.framed(Framing::kBust, aspect), aspect);
        EXPECT_TRUE(clears_top_and_sides(seen) && seen.min.x < seen.max.x) << aspect;
    }
}

}  // namespace
}  // namespace floof::test
