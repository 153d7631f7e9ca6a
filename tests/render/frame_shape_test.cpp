// What a frame asks of the driver, which costs as much on a fast card as on a slow one.

#include "probe.h"
#include "render/draw_sort.h"

namespace floof::test {
namespace {

using FrameShape = GlTest;

GlbBuilder row_of_balls(int count, int rings = 8) {
    GlbBuilder model(placed(sphere(rings), 0.3F, {-0.7F, 0, 0}));
    for (int ball = 1; ball < count; ++ball) {
        model.mesh(placed(sphere(rings), 0.3F,
                          {-0.7F + 1.4F * static_cast<float>(ball) / static_cast<float>(count - 1), 0, 0}),
                   fmt::format("ball {}", ball));
    }
    return model;
}

gl::CommandCounts commands_of_a_frame(Probe& probe) {
    probe.draw_at(0);
    const gl::CommandCounts before = gl::command_counts();
    probe.draw_at(0.1);
    return gl::command_counts() - before;
}

TEST_F(FrameShape, DispatchesBarriersAndFlushesDoNotGrowWithTheSurfaces) {
    std::vector<gl::CommandCounts> counts;
    for (const int surfaces : {2, 12}) {
        Probe probe(row_of_balls(surfaces), RenderMethod::kFast, 48);
        for (int surface = 0; surface < surfaces; ++surface) {
            probe.renderer.set_material(
                surface, stranded(fmt::format("count={} height={}", 300 * surfaces, 0.1 + 0.01 * surface),
                                  hairy(fmt::format("fins=on length={}", 0.1 + 0.01 * surface))));
        }
        probe.settings.touches = {{.centre = {-0.7F, 0, 0.2F}, .radius = 0.1F}};
        counts.push_back(commands_of_a_frame(probe));
    }
    EXPECT_EQ(counts[0], counts[1]);
    EXPECT_GE(counts[0].dispatches, 14);
    EXPECT_LE(counts[0].dispatches, 16);
    EXPECT_EQ(counts[0].flushes, 1);
}

TEST_F(FrameShape, OfTheFox) {
    Probe probe(load_avatar("fox"), RenderMethod::kFast, 32);
    const gl::CommandCounts counts = commands_of_a_frame(probe);
    EXPECT_EQ(counts.dispatches, 13);
    EXPECT_EQ(counts.barriers, 12);
    EXPECT_EQ(counts.flushes, 1);
}

TEST_F(FrameShape, ASurfaceAmongOthersLooksAsItDoesAlone) {
    const auto last_ball = [](int others) {
        Probe probe(row_of_balls(3, 24), RenderMethod::kFast, 128);
        for (int surface = 0; surface < others; ++surface) {
            probe.renderer.set_material(surface,
                                        stranded(fmt::format("count={} height=0.05 gloss=0.9", 900 - 500 * surface),
                                                 hairy("length=0.04 fins=on tint=#00ff00 toon=1 inertia=0")));
        }
        probe.renderer.set_material(2, stranded("count=2000 height=0.1 curl=1", hairy("length=0.07 fins=on")));
        probe.settings.lighting.shadow_strength = 0;
        probe.settings.camera = {.eye = {0.7F, 0, 10}, .target = {0.7F, 0, 0}, .fov_degrees = 3.5F};
        return probe.draw();
    };
    const Image alone = last_ball(0);
    ASSERT_GT(coverage(alone), 0.2);
    EXPECT_LT(match_pictures(last_ball(2), alone).worst_error, 3);
}

std::vector<GLuint> words_of(GLuint buffer, std::size_t count) {
    std::vector<GLuint> words(count);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(buffer, 0, static_cast<GLsizeiptr>(count * sizeof(GLuint)), words.data());
    return words;
}

TEST_F(FrameShape, TheSortKeepsTheOrderWithinEachBucketOfEachList) {
    BakeCache cache(0);
    ShaderLibrary shaders(cache);
    DrawSort sort;
    sort.request_programs(shaders);
    const std::vector<DrawSort::Items> lists = {{3000, glsl::MOST_BUCKETS, 1}, {0, 8, 1}, {1025, 3, 1}, {1, 40, 1}};
    std::mt19937 random(1);
    std::vector<glm::uvec2> keys;
    std::vector<std::vector<glm::uvec2>> sorted;
    for (const DrawSort::Items& items : lists) {
        ASSERT_EQ(sort.add(items).first_key, keys.size());
        std::vector<glm::uvec2>& own = sorted.emplace_back();
        for (std::size_t item = 0; item < items.count; ++item) {
            own.push_back(keys.emplace_back(item % 5 == 4 ? glsl::MOST_BUCKETS : random() % items.buckets, 2 * item));
        }
        std::erase_if(own, [](glm::uvec2 key) { return key.x == glsl::MOST_BUCKETS; });
        std::ranges::stable_sort(own, {}, [](glm::uvec2 key) { return key.x; });
    }
    sort.upload();
    sort.bind_keys_for_writing();
    GLint texture = 0;
    GLint buffer = 0;
    glGetIntegeri_v(GL_IMAGE_BINDING_NAME, glsl::KEYS_IMAGE, &texture);
    glGetTextureLevelParameteriv(texture, 0, GL_TEXTURE_BUFFER_DATA_STORE_BINDING, &buffer);
    glNamedBufferSubData(buffer, 0, static_cast<GLsizeiptr>(keys.size() * sizeof(glm::uvec2)), keys.data());
    sort.run();

    const std::vector<GLuint> indices = words_of(sort.indices().id(), 6 * keys.size());
    for (std::size_t list = 0, first = 0; list < lists.size(); first += 6 * lists[list++].count) {
        std::vector<GLuint> wanted;
        for (const glm::uvec2 key : sorted[list]) {
            wanted.insert(wanted.end(), {key.y, key.y + 1, key.y + 2, key.y + 2, key.y + 1, key.y + 3});
        }
        EXPECT_TRUE(std::ranges::equal(std::span(indices).subspan(first, wanted.size()), wanted)) << list;
    }
}

}  // namespace
}  // namespace floof::test
