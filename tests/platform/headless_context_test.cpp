#include "platform/headless_context.h"

#include <glad/gl.h>
#include <gtest/gtest.h>

#include <thread>

#include "gl/api.h"

namespace floof {
namespace {

TEST(HeadlessContext, ADebugContextReportsAnErrorAtOnce) {
    const HeadlessContext context(ContextChecks::kDebug);
    EXPECT_TRUE(gl::take_errors().empty());
    glEnable(GL_FLOAT);
    EXPECT_EQ(gl::take_errors().size(), 1U);
}

TEST(HeadlessContext, OutlivesAContextOnAnotherThread) {
    const HeadlessContext context;
    std::string other_name;
    std::thread([&] {
        const HeadlessContext other;
        other_name = gl::renderer_name();
    }).join();
    EXPECT_FALSE(other_name.empty());
    EXPECT_EQ(gl::renderer_name(), other_name);
}

}  // namespace
}  // namespace floof
