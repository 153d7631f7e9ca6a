#pragma once

#include <gtest/gtest.h>

#include "gl/api.h"
#include "platform/headless_context.h"

namespace floof::test {

/// Runs a test in a debug context, and fails it on any OpenGL error.
class GlTest : public testing::Test {
protected:
    void TearDown() override { EXPECT_EQ(gl::take_errors(), std::vector<std::string>()); }

private:
    HeadlessContext context_{ContextChecks::kDebug};
};

}  // namespace floof::test
