#include "gl/program.h"

#include "gl/commands.h"

#include <cstdlib>
#include <numeric>

#include "os/environment.h"
#include "support/errors.h"
#include "support/folders.h"
#include "support/gl_test.h"

namespace floof::gl {
namespace {

/// Shaders are read from a scratch folder.
class Programs : public test::GlTest {
protected:
    Programs() {
        std::filesystem::create_directory(data / "shaders");
        data.write("shaders/compute.glsl",
                   "layout(local_size_x = 1) in;\nint item_index() { return int(gl_GlobalInvocationID.x); }");
        os::set_environment("FLOOF_DATA_DIR", data.path().string(), os::IfSet::kReplace);
    }
    ~Programs() override { os::set_environment("FLOOF_DATA_DIR", "", os::IfSet::kReplace); }

    test::ScratchFolder data;
};

TEST_F(Programs, SeeThePreambleAndEachIncludeOnceAndRunOverEveryItem) {
    data.write("shaders/next.glsl", "#include \"compute.glsl\"\nint next() { return item_index() + FIRST; }");
    data.write("shaders/count.comp", R"(#include "compute.glsl"
#include "next.glsl"
layout(binding = 0) writeonly uniform iimageBuffer numbers;
void main() { imageStore(numbers, item_index(), ivec4(next())); })");
    std::vector<int> found(300);
    const TexelBuffer numbers(Buffer("numbers", found), GL_R32I);
    numbers.bind_for_writing(0);
    const Program program({"count.comp"}, "#define FIRST 10");
    program.use();
    dispatch(found.size());
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(numbers.id(), 0, static_cast<GLsizeiptr>(found.size() * sizeof(int)), found.data());

    std::vector<int> wanted(found.size());
    std::iota(wanted.begin(), wanted.end(), 10);
    EXPECT_EQ(found, wanted);
}

TEST_F(Programs, ThatCannotBeBuiltNameTheFileAndTheCause) {
    data.write("shaders/typo.comp", "#include \"compute.glsl\"\nvoid main() { misspelt = 1; }");
    data.write("shaders/lost.comp", "#include \"absent.glsl\"\n");
    data.write("shaders/no_main.vert", "void other() {}");
    EXPECT_TRUE(test::fails_with([] { Program({"typo.comp"}, ""); }, {"shaders/typo.comp", "compile", "misspelt"}));
    EXPECT_TRUE(test::fails_with([] { Program({"lost.comp"}, ""); }, {"absent.glsl"}));
    EXPECT_TRUE(test::fails_with([] { Program({"no_main.vert"}, ""); }, {"shaders/no_main.vert", "link"}));
}

}  // namespace
}  // namespace floof::gl
