#include "platform/headless_context.h"

#include <glad/gl.h>
#include <gtest/gtest.h>

#include <thread>

#include "core/error.h"
#include "gl/api.h"
#include "gl/objects.h"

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

TEST(HeadlessContext, KnowsWhetherItSharesWithTheCurrentOne) {
    const HeadlessContext first;
    const auto sibling = HeadlessContext::sharing_with_current();
    EXPECT_TRUE(sibling->shares_with_current());
    const HeadlessContext second;
    EXPECT_FALSE(sibling->shares_with_current());
    first.make_current();
    EXPECT_TRUE(sibling->shares_with_current());
    first.release();
    EXPECT_FALSE(sibling->shares_with_current());
}

int first_number_of(const gl::Buffer& buffer) {
    int number = 0;
    glGetNamedBufferSubData(buffer.id(), 0, sizeof number, &number);
    return number;
}

TEST(HeadlessContext, PassesToAnotherThreadOnceReleased) {
    const HeadlessContext context;
    const gl::Buffer buffer("number", std::vector{7});
    std::thread([&] { EXPECT_THROW(context.make_current(), Error); }).join();
    context.release();
    std::thread([&] {
        context.make_current();
        EXPECT_EQ(first_number_of(buffer), 7);
        context.release();
    }).join();
    context.make_current();
}

TEST(HeadlessContext, SharesObjectsWithTheCurrentOne) {
    EXPECT_EQ(HeadlessContext::sharing_with_current(), nullptr);
    const HeadlessContext context;
    const std::unique_ptr<HeadlessContext> shared = HeadlessContext::sharing_with_current();
    gl::Buffer buffer;
    std::thread([&] {
        shared->make_current();
        buffer = gl::Buffer("number", std::vector{7});
        gl::finish();
        shared->release();
    }).join();
    EXPECT_EQ(first_number_of(buffer), 7);
}

}  // namespace
}  // namespace floof
