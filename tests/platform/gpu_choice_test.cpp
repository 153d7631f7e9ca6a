#include "platform/gpu_choice.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "platform/headless_context.h"
#include "support/errors.h"

namespace floof {
namespace {

TEST(GpuChoice, TakesANumberOrAPartOfAName) {
    const std::vector<std::string> names = {"Card A 3060", "Card A 3060 #2", "Chip 630", "llvmpipe (LLVM 15)"};
    EXPECT_EQ(find_gpu(names, "3"), 2);
    EXPECT_EQ(find_gpu(names, "LLVMPIPE"), 3);
    EXPECT_EQ(find_gpu(names, "630"), 2);
    EXPECT_EQ(find_gpu(names, "Card A 3060"), 0);
    EXPECT_TRUE(test::fails_with([&] { find_gpu(names, "card"); }, {"more than one", "2 for Card A 3060 #2"}));
    EXPECT_TRUE(test::fails_with([&] { find_gpu(names, "5"); }, {"no graphics card", "3 for Chip 630"}));
    EXPECT_TRUE(test::fails_with([&] { find_gpu({}, "1"); }, {"lists none"}));
}

TEST(GpuChoice, TheOneThatDrawsIsListed) {
    EXPECT_EQ(std::ranges::count(list_gpus(), headless_renderer()), 1);
}

TEST(GpuChoice, SoftwareIsAskedForOnlyByAValueThatMeansOn) {
    for (const char* on : {"1", "true", "Yes"}) {
        EXPECT_TRUE(asks_for_software(on)) << on;
    }
    for (const char* off : {"", "0", "false", "no"}) {
        EXPECT_FALSE(asks_for_software(off)) << off;
    }
}

}  // namespace
}  // namespace floof
