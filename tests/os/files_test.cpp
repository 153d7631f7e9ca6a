#include "os/files.h"

#include <gtest/gtest.h>

#include "core/files.h"
#include "os/folders.h"
#include "os/module.h"
#include "os/utf8.h"
#include "support/folders.h"

namespace floof::test {
namespace {

namespace fs = std::filesystem;

TEST(Utf8, APathInAnyScriptNamesTheSameFile) {
    const ScratchFolder folder;
    const std::string name = "Füchsin 狐 🦊.txt";
    EXPECT_EQ(os::to_path(name).u32string(), U"Füchsin 狐 🦊.txt");
    EXPECT_FALSE(os::write_new_file(folder.path() / os::to_path(name), "fur", /*flush=*/true));
    EXPECT_EQ(os::to_utf8(fs::directory_iterator(folder.path())->path().filename()), name);
}

TEST(SystemFiles, ANewFileNeverReplacesAnOldOne) {
    const ScratchFolder folder;
    const fs::path file = folder.write("a", "old");
    EXPECT_EQ(os::write_new_file(file, "new", /*flush=*/false), std::errc::file_exists);
    EXPECT_EQ(read_file(file, 10), "old");
    EXPECT_FALSE(os::check_access(file, os::Access::kWrite));
    EXPECT_EQ(os::check_access(folder / "b", os::Access::kRead), std::errc::no_such_file_or_directory);
}

TEST(SystemFiles, AStampSeesAReplacementOfTheSameSizeAndTime) {
    const ScratchFolder folder;
    const fs::path file = folder.write("a", "old");
    const os::FileStamp before = os::stamp_of(file);
    EXPECT_EQ(os::stamp_of(file), before);
    fs::last_write_time(folder.write("b", "new"), fs::last_write_time(file));
    EXPECT_FALSE(os::replace_file(folder / "b", file));
    EXPECT_NE(os::stamp_of(file), before);
    EXPECT_EQ(os::stamp_of(folder / "b"), os::FileStamp());
}

TEST(SystemFiles, APathMayHaveMoreThan260Characters) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.write(std::string(200, 'a') + "/狐/" + std::string(200, 'b'), "old");
    write_file_atomically(file, "new");
    EXPECT_EQ(read_file(file, 10), "new");
}

TEST(FolderLock, ReadersShareItAndAWriterNeedsItAlone) {
    const ScratchFolder folder;
    {
        const os::FolderLock first(folder.path(), os::FolderLock::Mode::kShared);
        const os::FolderLock second(folder.path(), os::FolderLock::Mode::kShared);
        EXPECT_FALSE(os::FolderLock::try_lock(folder.path()));
    }
    const std::optional<os::FolderLock> held = os::FolderLock::try_lock(folder.path());
    EXPECT_TRUE(held);
    EXPECT_FALSE(os::FolderLock::try_lock(folder.path()));
    EXPECT_FALSE(os::FolderLock::try_lock(folder / "absent"));
}

TEST(Folders, AUniqueOneIsNew) {
    const ScratchFolder folder;
    std::error_code error;
    const fs::path first = os::make_unique_folder(folder / "fox-", error);
    EXPECT_NE(os::make_unique_folder(folder / "fox-", error), first);
    EXPECT_TRUE(os::to_utf8(first.filename()).starts_with("fox-"));
    os::make_unique_folder(folder / "absent/fox-", error);
    EXPECT_EQ(error, std::errc::no_such_file_or_directory);
}

TEST(Folders, ProgramsAreFound) {
    EXPECT_EQ(os::program_path().stem(), "os_tests");
    EXPECT_FALSE(os::find_program("floof-no-such-program"));
}

TEST(Module, OneThatIsMissingIsNamed) {
    try {
        os::load_function("/absent/module.so", "start");
        FAIL();
    } catch (const std::runtime_error& error) {
        EXPECT_NE(std::string(error.what()).find("/absent/module.so"), std::string::npos);
    }
}

}  // namespace
}  // namespace floof::test
