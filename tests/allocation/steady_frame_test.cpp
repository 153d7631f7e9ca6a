#include <cstdlib>
#include <new>

#include "avatar/character.h"
#include "avatar/posing.h"
#include "render/probe.h"

namespace {

thread_local std::size_t allocations = 0;

}  // namespace

// NOLINTBEGIN(misc-new-delete-overloads): the library's other forms call these
void* operator new(std::size_t bytes) {
    ++allocations;
    void* memory = std::malloc(bytes == 0 ? 1 : bytes);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
    std::free(memory);
}
// NOLINTEND(misc-new-delete-overloads)

namespace floof::test {
namespace {

using SteadyFrame = GlTest;

TEST_F(SteadyFrame, DrawingAndReadingBackTheMovingFoxAllocatesNothing) {
    Probe probe(load_avatar("fox"), RenderMethod::kFast, 32);
    const int head = human_bone(probe.avatar.rig, "head");
    const int jaw = index_named(probe.avatar.mesh.morphs, "jawOpen");
    Image picture;
    int frame = 0;
    const auto allocations_of_frames = [&](int count) {
        std::size_t sum = 0;
        for (const int end = frame + count; frame < end; ++frame) {
            probe.pose.nodes[head].rotation = glm::angleAxis(0.1F * static_cast<float>(frame % 4), glm::vec3(0, 1, 0));
            probe.pose.morph_weights.at(jaw) = static_cast<float>(frame % 2);
            probe.settings.time = frame / 30.0;
            const std::size_t before = allocations;
            probe.renderer.draw(probe.pose, probe.settings);
            probe.readback.start(probe.renderer.picture());
            probe.readback.take(picture);
            sum += allocations - before;
        }
        return sum;
    };
    ASSERT_GT(allocations_of_frames(8), 1000) << "the first frames are counted";
    EXPECT_EQ(allocations_of_frames(8), 0);

    probe.settings.live = true;
    allocations_of_frames(8);
    EXPECT_EQ(allocations_of_frames(8), 0) << "when live";
}

}  // namespace
}  // namespace floof::test
