#include "os/files.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <future>
#include <set>

#include "core/file_names.h"
#include "core/files.h"
#include "core/output_guard.h"
#include "os/folders.h"
#include "os/local_channel.h"
#include "os/process.h"
#include "os/system.h"
#include "os/utf8.h"
#include "os/windows/user_only.h"
#include "support/errors.h"
#include "support/folders.h"

namespace floof::test {
namespace {

TEST(Utf8, ABrokenCharacterIsReplacedAndNotThrown) {
    EXPECT_EQ(os::to_utf8(os::to_path("f\xFCr.glb")), "f\uFFFDr.glb");
}

TEST(Utf8, TextThatBecomesAPathByItselfIsUtf8Too) {
    std::filesystem::path path = std::string("Füchsin");
    path /= "狐";
    path += std::string_view("🦊");
    EXPECT_EQ(path.native(), L"Füchsin\\狐🦊");
    EXPECT_EQ(path.string(), "Füchsin\\狐🦊");
}

TEST(SystemFiles, ASaveWaitsForAReaderToLetGo) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.write("a", "old");
    std::ifstream reader(file);
    std::future<void> save = std::async(std::launch::async, [&] { write_file_atomically(file, "new"); });
    EXPECT_EQ(save.wait_for(std::chrono::milliseconds(100)), std::future_status::timeout);
    reader.close();
    save.get();
    EXPECT_EQ(read_file(file, 10), "new");
}

TEST(SystemFiles, AFileThatStaysOpenIsKeptWholeAndTheCauseIsNamed) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.write("a", "old");
    const std::ifstream reader(file);
    EXPECT_TRUE(fails_with([&] { write_file_atomically(file, "new"); }, {"another program has it open"}));
    EXPECT_EQ(read_file(file, 10), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(SystemFiles, AReadOnlyFileIsKeptAndLeavesNoLitter) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.write("a", "old");
    SetFileAttributesW(file.c_str(), FILE_ATTRIBUTE_READONLY);
    EXPECT_TRUE(fails_with([&] { write_file_atomically(file, "new"); }, {"may not write"}));
    SetFileAttributesW(file.c_str(), FILE_ATTRIBUTE_NORMAL);
    EXPECT_EQ(read_file(file, 10), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(SystemFiles, AFolderPast260CharactersCanBeListedAndRemoved) {
    const ScratchFolder folder;
    const std::filesystem::path deep = folder / std::string(150, 'a') / std::string(150, 'b');
    write_file_atomically(deep / L"狐.png", "fox");
    write_file_atomically(deep / "more/a.png", "fox");
    std::set<std::filesystem::path> found;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(deep)) {
        found.insert(entry.path());
    }
    EXPECT_EQ(found, (std::set{deep / L"狐.png", deep / "more", deep / "more" / "a.png"}));
    EXPECT_EQ(std::filesystem::canonical(deep / "more/.."), std::filesystem::canonical(deep));
    EXPECT_EQ(std::filesystem::remove_all(deep), 4U);
    std::error_code error;
    EXPECT_EQ(std::filesystem::directory_iterator(deep, error), std::filesystem::directory_iterator());
    EXPECT_EQ(error, std::errc::no_such_file_or_directory);
}

TEST(SystemFiles, ANetworkSharesPathKeepsItsServer) {
    const std::filesystem::path share = R"(\\nas\share\a\..\cat)";
    EXPECT_TRUE(share.is_absolute());
    EXPECT_EQ(share.lexically_normal().native(), LR"(\\nas\share\cat)");
    EXPECT_EQ((std::filesystem::path("C:/avatars") / share).native(), share.native());
}

TEST(SystemFiles, APathWithThePrefixForLongOnesIsThePlainPath) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.write("masks/a.png", "");
    EXPECT_EQ(resolved_path(os::extended_path(file)).native(), resolved_path(file).native());
    EXPECT_EQ(resolved_path(LR"(\\.\)" + file.native()).native(), resolved_path(file).native());
    EXPECT_EQ(os::spelt_as_stored(folder / "masks/../masks/./a.png").native(), resolved_path(file).native());
    EXPECT_EQ(os::spelt_as_stored(R"(\\?\UNC\NAS.invalid\Art)").native(), LR"(\\nas.invalid\art)");
    EXPECT_EQ(name_within(os::extended_path(folder.path()), file), "masks/a.png");
    EXPECT_EQ(name_within(folder.path(), os::extended_path(file)), "masks/a.png");
}

TEST(SystemFiles, ALinkInAFileNeverLeadsToAnotherComputer) {
    for (const char* link : {"//stranger/share/a.png", R"(\\stranger\share\a.png)", R"(\\?\UNC\stranger\a.png)",
                             R"(\\.\UNC\stranger\a.png)", R"(\??\UNC\stranger\a.png)", R"(/\stranger\a.png)"}) {
        for (const char* folder : {"cat", "C:/cat", "//nas/cats", R"(\\?\C:\cat)"}) {
            EXPECT_TRUE(fails_with([&] { linked_path(folder, link); }, {link, "another computer"})) << folder;
        }
    }
    EXPECT_EQ(linked_path(R"(\\nas\cats)", "//NAS/masks/a.png").native(), L"//NAS/masks/a.png");
    EXPECT_EQ(linked_path("//nas/cats", "//nas/masks/a.png").native(), L"//nas/masks/a.png");
    for (const char* link : {"/UNC/stranger/share/a.png", "masks/../../../UNC/stranger/share/a.png"}) {
        EXPECT_TRUE(leads_to_other_computer(R"(\\?\C:\cat)", link)) << link;
        EXPECT_FALSE(leads_to_other_computer("C:/cat", link)) << link;
    }
    EXPECT_FALSE(leads_to_other_computer(R"(\\?\C:\cat)", "masks/a.png"));
    EXPECT_EQ(linked_path("C:/cat", "D:/a.png"), "D:/a.png");
}

TEST(SystemFiles, ARemovedFoldersLockDoesNotPassToANewFolder) {
    const ScratchFolder folder;
    std::vector<os::FolderLock> held;
    for (int number = 0; number < 20; ++number) {
        const std::filesystem::path made = folder / ("folder " + std::to_string(number));
        std::filesystem::create_directory(made);
        std::optional<os::FolderLock> lock = os::FolderLock::try_lock(made);
        ASSERT_TRUE(lock) << number;
        EXPECT_FALSE(os::FolderLock::try_lock(folder / ("FOLDER " + std::to_string(number)) / "."));
        held.push_back(std::move(*lock));
        std::filesystem::remove(made);
    }
}

TEST(SystemFiles, NamesThatDifferOnlyInCaseAreOneFile) {
    const ScratchFolder folder;
    folder.write("Avatars/Füchsin/avatar.json", "{}");
    EXPECT_EQ(resolved_path(folder / "AVATARS/fÜchsin/New.png"),
              resolved_path(folder.path()) / "Avatars/Füchsin/New.png");
    EXPECT_EQ(name_within(folder / "avatars", folder / "AVATARS/füchsin/a.png"), "Füchsin/a.png");
    EXPECT_TRUE(is_same_file(folder / "take.webm", folder / "TAKE.webm"));
    EXPECT_FALSE(is_same_file(folder / "take.webm", folder / "take2.webm"));
}

TEST(SystemFiles, EveryKindOfPathHasAFormWithoutALimit) {
    EXPECT_EQ(os::extended_path("C:/a/../b/c.png"), LR"(\\?\C:\b\c.png)");
    EXPECT_EQ(os::extended_path(R"(\\server\share\c.png)"), LR"(\\?\UNC\server\share\c.png)");
    EXPECT_EQ(os::extended_path(R"(\\?\C:\c.png)"), LR"(\\?\C:\c.png)");
    EXPECT_EQ(os::extended_path(""), LR"(\\?\)" + std::filesystem::current_path().native());
}

TEST(Folders, TheyAreThoseOfWindows) {
    EXPECT_EQ(os::user_folder(os::UserFolder::kConfig).filename(), "Roaming");
    EXPECT_EQ(os::user_folder(os::UserFolder::kData).filename(), "Documents");
    EXPECT_EQ(std::ranges::count(os::drives(), R"(C:\)"), 1);
    EXPECT_EQ(std::ranges::count(os::drives(), R"(A:\)"), 0);
    EXPECT_EQ(os::find_program("cmd").value_or("").filename(), "cmd.exe");
    EXPECT_TRUE(os::describe_system().name.starts_with("Windows"));
    EXPECT_GT(os::describe_system().memory_bytes, 0U);
}

TEST(ChannelPipe, ItIsTheUsersAndItsNameCannotBeTakenTwice) {
    const auto ignore = [](const os::ChannelRequest& /*request*/) {};
    const std::wstring name = LR"(\\.\pipe\floof-)" + os::user_identifier() + L'-' + std::to_wstring(os::process_id());
    const os::ChannelServer server(os::process_id(), ignore);
    const os::Handle pipe = os::open_existing(name, GENERIC_READ);
    EXPECT_TRUE(os::is_owned_by_user(pipe));
    EXPECT_THROW(os::ChannelServer(os::process_id(), ignore), std::runtime_error);
}

}  // namespace
}  // namespace floof::test
