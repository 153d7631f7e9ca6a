#include "os/process.h"

#include <gtest/gtest.h>

#include <fstream>

#include "../tasks.h"
#include "core/files.h"
#include "os/environment.h"
#include "os/folders.h"
#include "os/windows/win32.h"
#include "support/eventually.h"
#include "support/folders.h"

namespace floof::test {
namespace {

using namespace std::chrono_literals;
using os::Streams;

/// It is found by its name, as it lies beside this program.
os::Command child(std::vector<std::string> words, Streams streams = Streams::kPipeOutput) {
    words.insert(words.begin(), os::to_utf8(os::find_program("os_test_child").value()));
    return {.words = std::move(words), .streams = streams};
}

std::string output_of(os::Process& process) {
    std::string text;
    while (process.pipe().read_some(text, 1s)) {
    }
    return text;
}

os::Handle process_named_in(const std::filesystem::path& file) {
    DWORD id = 0;
    EXPECT_TRUE(eventually([&] { return static_cast<bool>(std::ifstream(file) >> id); }));
    return os::own(OpenProcess(SYNCHRONIZE, FALSE, id));
}

bool ends_within(const os::Handle& process, DWORD milliseconds) {
    return WaitForSingleObject(os::native(process), milliseconds) == WAIT_OBJECT_0;
}

TEST(Process, PassesWordsUntouchedAndKeepsErrorsApart) {
    os::Process process(child({"words", "Füchsin 狐", "", R"(%PATH% & "*")", R"(C:\a b\)", R"(\\"x\y)", "*"}));
    EXPECT_EQ(output_of(process), R"([Füchsin 狐][][%PATH% & "*"][C:\a b\][\\"x\y][*])");
    EXPECT_EQ(process.wait().code, 3);
    EXPECT_EQ(process.errors(), "oops");

    os::Process merged(child({"words", "a"}, Streams::kPipeOutputAndErrors));
    EXPECT_EQ(output_of(merged), "[a]oops");
}

TEST(Process, OverridesOneVariableAndInheritsTheRest) {
    os::set_environment("FLOOF_TEST_A", "ours", os::IfSet::kReplace);
    os::set_environment("FLOOF_TEST_AB", "狐", os::IfSet::kReplace);
    os::set_environment("FLOOF_TEST_AB", "ignored", os::IfSet::kKeep);
    os::Command command = child({"variables"});
    command.environment = {"floof_test_a=theirs"};
    os::Process process(command);
    EXPECT_EQ(output_of(process), "theirs 狐");
    EXPECT_EQ(os::environment("FLOOF_TEST_A"), "ours");
}

TEST(Process, NeitherAMissingProgramNorABatchFileRuns) {
    const ScratchFolder folder;
    for (const std::string& program :
         {std::string("floof-no-such-program"), os::to_utf8(folder.write("a.bat", "exit"))}) {
        try {
            const os::Process process({.words = {program}});
            ADD_FAILURE() << program;
        } catch (const std::system_error& error) {
            EXPECT_EQ(error.code(), std::errc::no_such_file_or_directory);
        }
    }
}

TEST(Process, GetsEveryByteOfMoreThanItsPipeHolds) {
    const ScratchFolder folder;
    std::string sent;
    while (sent.size() < 40'000'003) {
        sent += static_cast<char>(sent.size() % 251);
    }
    os::Process process(child({"copy", os::to_utf8(folder / "copy")}, Streams::kPipeInput));
    for (auto rest = std::as_bytes(std::span(sent)); !rest.empty();) {
        rest = rest.subspan(process.pipe().write(rest, 1ms).value());
    }
    EXPECT_FALSE(process.wait_for(10ms));
    process.pipe() = {};
    EXPECT_TRUE(process.wait().succeeded());
    EXPECT_TRUE(read_file(folder / "copy", sent.size()) == sent);
}

TEST(Process, WritingToOneThatDoesNotReadTimesOutAndToOneThatHasGoneFails) {
    const ScratchFolder folder;
    os::Process process(child({"hang", os::to_utf8(folder / "id")}, Streams::kPipeInput));
    const std::vector<std::byte> bytes(1U << 20U);
    while (process.pipe().write(bytes, 10ms).value() > 0) {
    }
    process.request_stop();
    EXPECT_FALSE(process.wait().code);
    EXPECT_FALSE(process.pipe().write(bytes, 1min));
}

TEST(Process, EndsWithItsObjectAndTakesItsOwnChildrenAlong) {
    const ScratchFolder folder;
    std::optional<os::Process> process(child({"start", os::to_utf8(folder / "id")}));
    const os::Handle grandchild = process_named_in(folder / "id");
    EXPECT_FALSE(ends_within(grandchild, 0));
    process.reset();
    EXPECT_TRUE(ends_within(grandchild, 60'000));
}

TEST(Process, MayCleanUpWhenAskedToStop) {
    os::Process process(child({"stoppable"}));
    std::byte ready{};
    process.pipe().read({&ready, 1});
    process.request_stop();
    EXPECT_EQ(process.wait().code, 7);
}

TEST(Process, ACrashLeavesANote) {
    const ScratchFolder folder;
    EXPECT_FALSE(os::Process(child({"crash", os::to_utf8(folder / "狐.txt")})).wait().code);
    const std::string note = read_file(folder / "狐.txt", 1U << 16U);
    EXPECT_TRUE(note.starts_with("heading\nA bad memory access (0xc0000005)\n")) << note;
    EXPECT_NE(note.find("os_test_child.exe(+0x"), std::string::npos) << note;
}

TEST(Tasks, RepliesWithoutWhatItPrints) {
    const std::string input = std::string(300'000, '\0') + "\x1a\r\nend";
    os::Process process(served_task(), "狐", input);
    EXPECT_TRUE(output_of(process) == "狐:" + input);
    EXPECT_TRUE(process.wait().succeeded());
}

TEST(Tasks, ACrashHarmsOnlyTheChild) {
    EXPECT_FALSE(os::Process(served_task(), "crash", "").wait().code);
    EXPECT_THROW(os::Process(os::Task{"not served", obey}, "", ""), std::system_error);
}

TEST(Tasks, ABusyOneEndsWhenItsParentIsKilled) {
    const ScratchFolder folder;
    os::Command command = child({"task", os::to_utf8(folder / "id")});
    command.own_group = false;
    std::optional<os::Process> parent(command);
    const os::Handle task = process_named_in(folder / "id");
    EXPECT_FALSE(ends_within(task, 0));
    parent.reset();
    EXPECT_TRUE(ends_within(task, 60'000));
}

}  // namespace
}  // namespace floof::test
