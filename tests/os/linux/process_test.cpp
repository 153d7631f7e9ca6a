#include "os/process.h"

#include <gtest/gtest.h>

#include <fstream>

#include "../tasks.h"
#include "os/environment.h"
#include "os/folders.h"
#include "support/eventually.h"
#include "support/folders.h"

namespace floof::test {
namespace {

using namespace std::chrono_literals;
using os::Streams;

os::Command shell(const std::string& script, Streams streams = Streams::kPipeOutput) {
    return {.words = {"sh", "-c", script}, .streams = streams};
}

std::string output_of(os::Process& process) {
    std::string text;
    while (process.pipe().read_some(text, 1s)) {
    }
    return text;
}

/// An orphan may stay a zombie until somebody collects it.
bool has_ended(int id) {
    std::string status;
    std::getline(std::ifstream("/proc/" + std::to_string(id) + "/stat"), status);
    return status.empty() || status.find(") Z") != std::string::npos;
}

int id_written_to(const std::filesystem::path& file) {
    int id = 0;
    EXPECT_TRUE(eventually([&] { return static_cast<bool>(std::ifstream(file) >> id); }));
    return id;
}

TEST(Process, AProgramKnowsItsPathAfterAnUpgradeHasRemovedItsFile) {
    if (const std::string copy = os::environment("FLOOF_TEST_COPY"); !copy.empty()) {
        ASSERT_TRUE(std::filesystem::remove(copy));
        EXPECT_EQ(os::program_path(), copy);
        return;
    }
    const ScratchFolder folder;
    const std::string copy = std::filesystem::canonical(folder.path()) / "copy";
    std::filesystem::copy_file(os::program_path(), copy);
    os::Process child(os::Command{.words = {copy, "--gtest_filter=*AfterAnUpgrade*"},
                                  .streams = Streams::kPipeOutput,
                                  .environment = {"FLOOF_TEST_COPY=" + copy}});
    const std::string said = output_of(child);
    EXPECT_TRUE(child.wait().succeeded()) << said;
    EXPECT_FALSE(std::filesystem::exists(copy));
}

TEST(Process, PassesWordsUntouchedAndKeepsErrorsApart) {
    os::Command command = shell(R"(printf '[%s]' "$@"; echo oops >&2; exit 3)");
    command.words.insert(command.words.end(), {"sh", "Füchsin 狐", "", "$HOME; \"*\""});
    os::Process process(command);
    EXPECT_EQ(output_of(process), "[Füchsin 狐][][$HOME; \"*\"]");
    EXPECT_EQ(process.wait().code, 3);
    EXPECT_EQ(process.errors(), "oops\n");
    EXPECT_GT(process.wait().peak_bytes, 0U);

    os::Process merged(shell("echo a; echo b >&2", Streams::kPipeOutputAndErrors));
    EXPECT_EQ(output_of(merged), "a\nb\n");
}

TEST(Process, OverridesOneVariableAndInheritsTheRest) {
    os::set_environment("FLOOF_TEST_A", "ours", os::IfSet::kReplace);
    os::set_environment("FLOOF_TEST_AB", "狐", os::IfSet::kReplace);
    os::set_environment("FLOOF_TEST_AB", "ignored", os::IfSet::kKeep);
    os::Command command = shell("echo $FLOOF_TEST_A $FLOOF_TEST_AB");
    command.environment = {"FLOOF_TEST_A=theirs"};
    os::Process process(command);
    EXPECT_EQ(output_of(process), "theirs 狐\n");
    EXPECT_EQ(os::environment("FLOOF_TEST_A"), "ours");
    EXPECT_EQ(os::environment("FLOOF_TEST_UNSET"), "");
}

TEST(Process, AMissingProgramNamesTheCause) {
    try {
        const os::Process process({.words = {"floof-no-such-program"}});
        FAIL();
    } catch (const std::system_error& error) {
        EXPECT_EQ(error.code(), std::errc::no_such_file_or_directory);
    }
}

TEST(Process, ReadsItsInputUntilThePipeIsClosed) {
    os::Process process(shell("cat >&2", Streams::kPipeInput));
    EXPECT_EQ(process.pipe().write(std::as_bytes(std::span("fur", 3)), 1min), 3U);
    EXPECT_FALSE(process.wait_for(10ms));
    process.pipe() = {};
    EXPECT_TRUE(process.wait().succeeded());
    EXPECT_EQ(process.errors(), "fur");
}

TEST(Process, WritingToOneThatHasGoneFails) {
    os::Process process(shell("true", Streams::kPipeInput));
    process.wait();
    EXPECT_FALSE(process.pipe().write(std::as_bytes(std::span("fur", 3)), 1min));
}

TEST(Process, EndsWithItsObjectAndTakesItsOwnChildrenAlong) {
    const ScratchFolder folder;
    std::optional<os::Process> process(shell("sleep 600 & echo $! > " + (folder / "id").string() + "; wait"));
    const int grandchild = id_written_to(folder / "id");
    EXPECT_FALSE(has_ended(grandchild));
    process.reset();
    EXPECT_TRUE(eventually([&] { return has_ended(grandchild); }));
}

TEST(Process, MayCleanUpWhenAskedToStop) {
    os::Process process(shell("trap 'exit 7' TERM; echo; while :; do sleep 1; done"));
    std::byte ready{};
    process.pipe().read({&ready, 1});
    process.request_stop();
    EXPECT_EQ(process.wait().code, 7);
}

TEST(Process, OneThatIsDetachedFinishesItsWork) {
    const ScratchFolder folder;
    os::Process(shell("cat; touch " + (folder / "done").string(), Streams::kPipeInput)).detach();
    EXPECT_TRUE(eventually([&] { return std::filesystem::exists(folder / "done"); }));
}

/// Once a process has had a second thread, a served task starts the program again. Any other task is forked.
class Tasks : public testing::TestWithParam<os::Task> {
protected:
    Tasks() {
        std::thread([] {}).join();
    }
};

TEST_P(Tasks, RepliesWithoutWhatItPrints) {
    const std::string input = std::string(300'000, '\0') + "end";
    os::Process process(GetParam(), "狐", input);
    EXPECT_TRUE(output_of(process) == "狐:" + input);
    EXPECT_TRUE(process.wait().succeeded());
}

TEST_P(Tasks, ACrashHarmsOnlyTheChild) {
    EXPECT_FALSE(os::Process(GetParam(), "crash", "").wait().succeeded());
}

TEST_P(Tasks, ABusyOneEndsWhenItsParentIsKilled) {
    const ScratchFolder folder;
    const os::Task parent_task{"parent", [](const std::string& order, std::string_view file) {
                                   os::Process(GetParam(), order, file).wait();
                                   return "";
                               }};
    std::optional<os::Process> parent(std::in_place, parent_task, "hang", (folder / "id").string());
    const int child = id_written_to(folder / "id");
    EXPECT_FALSE(has_ended(child));
    parent.reset();  // The child has a group of its own, so this kills only the parent.
    EXPECT_TRUE(eventually([&] { return has_ended(child); }));
}

INSTANTIATE_TEST_SUITE_P(, Tasks, testing::Values(served_task(), os::Task{"forked", obey}),
                         [](const auto& each) { return each.index == 0 ? "Started" : "Forked"; });

}  // namespace
}  // namespace floof::test
