#include <cstring>

#include "core/text.h"
#include "folder/load_avatar.h"
#include "import/archive/archive.h"
#include "os/environment.h"
#include "support/archives.h"
#include "support/errors.h"
#include "support/glb_builder.h"
#include "support/system.h"
#include "support/unity_files.h"

namespace floof::test {
namespace {

namespace fs = std::filesystem;

}  // namespace

class Archives : public testing::Test {
protected:
    Archives() { os::set_environment("XDG_CACHE_HOME", (folder / "cache").string(), os::IfSet::kReplace); }
    ~Archives() override { os::set_environment("XDG_CACHE_HOME", old_cache, os::IfSet::kReplace); }

    LoadedAvatar open(const std::string& name, const std::string& bytes, const std::string& member = "") {
        return load_avatar(folder.write(name, bytes).string() + member);
    }

    testing::AssertionResult refuses(const std::string& name, const std::string& bytes, std::string_view cause) {
        return fails_with([&] { open(name, bytes); }, {name, cause});
    }

    static int red_of(const LoadedAvatar& loaded) {
        const auto& use = loaded.avatar.surfaces.at(0).appearance.base_texture;
        return use ? loaded.avatar.images.at(use->image).rgba[0] : -1;
    }

    static bool warns(const LoadedAvatar& loaded, std::string_view words) {
        return join(loaded.avatar.warnings).find(words) != std::string::npos;
    }

    std::ptrdiff_t cached() const { return std::distance(fs::directory_iterator(folder / "cache/floof/unpacked"), {}); }

    const std::string old_cache = os::environment("XDG_CACHE_HOME");
    const std::string glb = GlbBuilder(card(1)).bytes();
    ScratchFolder folder;
};

TEST_F(Archives, AUnityPackageOpensWithItsTextures) {
    const LoadedAvatar loaded = open("Fox.unitypackage", unity_package(UnityFiles().files));
    EXPECT_EQ(red_of(loaded), 200);
    EXPECT_EQ(join(loaded.avatar.warnings), "");
}

TEST_F(Archives, AShopsZipJoinsItsPackagesAndPrefersTheirModel) {
    Files materials = UnityFiles().files;
    Files model;
    for (const char* name : {"Assets/Models/Fox.fbx", "Assets/Models/Fox.fbx.meta"}) {
        model.insert(materials.extract(name));
    }
    const std::string inner = zip_file({{"Materials.unitypackage", unity_package(materials)}});
    EXPECT_EQ(red_of(open("shop.ZIP", zip_file({{"v1/Fox.unitypackage", unity_package(model)},
                                                {"v1/more.zip", inner},
                                                {"v1/FBX/Fox.fbx", text_fbx({"Body", "Hat"})}}))),
              200);
}

TEST_F(Archives, TheAvatarIsChosenBeforeItsPropsAndTheOthersOpenByName) {
    const std::string zip = zip_file({{"a/Big prop.glb", GlbBuilder(sphere(8)).bytes()},
                                      {"b/Fox_Quest.fbx", text_fbx({"Body", "Hat"})},
                                      {"c/Fox.fbx", text_fbx({"Body"})},
                                      {"__MACOSX/c/._Fox.fbx", "junk"}});
    const LoadedAvatar loaded = open("all.zip", zip);
    EXPECT_EQ(loaded.avatar.name, "Fox");
    EXPECT_TRUE(warns(loaded, "opened c/Fox.fbx") && warns(loaded, (fs::path("all.zip") / "b/Fox_Quest.fbx").string()));
    ASSERT_EQ(loaded.source->other_versions.size(), 2U);
    EXPECT_EQ(load_avatar(loaded.source->other_versions[0].string()).avatar.name, "Fox_Quest");
    const Avatar prop = open("all.zip", zip, "/big prop.glb").avatar;
    EXPECT_TRUE(prop.name == "Big prop" && prop.warnings.empty());
    EXPECT_TRUE(fails_with([&] { open("all.zip", zip, "/Wolf.fbx"); }, {"Wolf.fbx", "c/Fox.fbx"}));
}

TEST_F(Archives, AKitsSampleAvatarIsNotTheOneThatWasBought) {
    const auto rigged = [](int steps) {
        GlbBuilder model(card(steps));
        return model.bind(model.node("hips")).bytes();
    };
    EXPECT_EQ(open("a.zip", zip_file({{"VRCSDK/Tutorial.glb", rigged(8)}, {"Fox.glb", rigged(1)}})).avatar.name, "Fox");
}

TEST_F(Archives, ShiftJisNamesAreReadAndATextureIsFoundAnywhere) {
    // The second byte of the first letter is a backslash.
    const LoadedAvatar loaded =
        open("a.zip", zip_file({{"m/\x95\x5C\x8F\xEE.fbx", text_fbx({"Body"}, "D:/work/毛.psd")},
                                {"art/png/\x96\xD1.png", one_pixel_png(90, 0, 0)}}));
    EXPECT_EQ(loaded.avatar.name, "表情");
    EXPECT_EQ(red_of(loaded), 90);
}

TEST_F(Archives, AnAvatarFolderAndAPictureOpenToo) {
    const LoadedAvatar saved =
        open("a.zip", zip_file({{"Mine/avatar.json", R"({"name": "Ash", "model": "m.glb"})"}, {"Mine/m.glb", glb}}));
    EXPECT_TRUE(saved.avatar.name == "Ash" && saved.avatar.warnings.empty());
    const std::string picture = encode_png({8, 8, std::vector<std::uint8_t>(256, 255)});
    EXPECT_NE(open("b.zip", zip_file({{"cat/cat.png", picture}, {"read me.txt", "Hello"}})).avatar.drawing, nullptr);
    EXPECT_TRUE(refuses("c.zip", zip_file({{"cat.png", picture}, {"cat.blend", "BLENDER"}}), "only cat.blend"));
    EXPECT_TRUE(refuses("d.unitypackage", unity_package({{"Assets/cat.png", picture}}), "no model"));
}

TEST_F(Archives, NothingIsWrittenOutsideTheFolder) {
    const std::string outside = (folder / "out/absolute.png").string();
    const Files names = {{"../up.png", "1"}, {"a/../../up.png", "2"}, {"..\\back.png", "3"},
                         {outside, "4"},     {"C:/drive.png", "5"},   {"good.glb", glb}};
    Files zipped = names;
    zipped.insert({{"link.png", ".."}, {"link.png/through.png", "6"}});
    for (const auto& [name, bytes] :
         Files{{"a.zip", zip_file(zipped, {"link.png"})}, {"a.unitypackage", unity_package(names)}}) {
        const fs::path inside = folder / "out/deep/inside";
        EXPECT_GE(unpack_archive(folder.write(name, bytes), inside, [] {}).unsafe.size(), 5U);
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder / "out")) {
            EXPECT_FALSE(entry.is_symlink());
            EXPECT_TRUE(entry.is_directory() || entry.path().generic_string().starts_with(inside.generic_string()))
                << entry;
        }
        EXPECT_TRUE(warns(open(name, bytes), "up.png"));
    }
}

TEST_F(Archives, ABombIsRefusedAndLeavesNothing) {
    std::string zip = zip_file({{"a.fbx", std::string(1000, 'a')}});
    constexpr std::uint32_t kStated = 1U << 30U;
    std::memcpy(&zip[zip.find("PK\x01\x02") + 24], &kStated, sizeof kStated);
    EXPECT_TRUE(refuses("bomb.zip", zip, "past the limit"));
    EXPECT_EQ(cached(), 0);

    // An entry that understates its size is counted as it comes.
    Extraction extraction(folder / "bomb.zip", [] {});
    extraction.count_entry(256U << 20U);
    EXPECT_TRUE(fails_with(
        [&] { extraction.write(folder / "endless", 1, [](std::span<char> buffer) { return buffer.size(); }); },
        {"past the limit"}));
    EXPECT_TRUE(fails_with(
        [&] {
            for (int entry = 0; entry < 100'000; ++entry) {
                extraction.count_entry();
            }
        },
        {"100000 files"}));
}

TEST_F(Archives, WhatCannotBeOpenedSaysWhy) {
    const std::string package = unity_package(UnityFiles().files);
    EXPECT_TRUE(refuses("a.zip", zip_file({{"a.glb", glb}}).substr(0, 100), "cut short"));
    EXPECT_TRUE(refuses("a.unitypackage", package.substr(0, package.size() / 2), "cut short"));
    EXPECT_TRUE(refuses("b.zip", zip_file({{"a.glb", glb}}, {}, "secret"), "password"));
    EXPECT_TRUE(
        refuses("c.zip", zip_file({{"in/a.glb", ""}}), fs::path("c.zip/in/a.glb: is empty").make_preferred().string()));
}

TEST_F(Archives, OldOnesAreClearedOutButNotOneThatIsOpen) {
    const std::string zip = zip_file({{"a.glb", glb}});
    const LoadedAvatar kept = open("kept.zip", zip);
    EXPECT_EQ(load_avatar((folder / "kept.zip").string()).source->model[0].path, kept.source->model[0].path);
    for (int number = 0; number < 9; ++number) {
        open(fmt::format("{}.zip", number), zip);
    }
    EXPECT_LE(cached(), 8);
    EXPECT_TRUE(fs::exists(kept.source->model[0].path));
}

TEST_F(Archives, OnlyFloofsOwnFoldersAreClearedOut) {
    FLOOF_SKIP_WITHOUT_LINKS();
    const fs::path note = folder.write("cache/floof/unpacked/Mine/note.txt", "Hello");
    const fs::path linked = folder.write("elsewhere/unpacked.json", "{}");
    fs::last_write_time(linked, fs::file_time_type::clock::now() - std::chrono::days(99));
    fs::create_directory_symlink(linked.parent_path(), folder / "cache/floof/unpacked/0123456789abcdef");
    const fs::path cut_short = folder.write("cache/floof/unpacked/00000000000000ff/Assets/a.glb", "gl");
    open("a.zip", zip_file({{"a.glb", glb}}));
    EXPECT_TRUE(fs::exists(note) && fs::exists(linked));
    EXPECT_FALSE(fs::exists(cut_short));
}

TEST_F(Archives, OneThatACleanerHasThinnedIsUnpackedAgain) {
    fs::remove(open("a.zip", zip_file({{"a.glb", glb}})).source->model[0].path);
    EXPECT_EQ(load_avatar((folder / "a.zip").string()).avatar.name, "a");
}

TEST_F(Archives, AnInnerArchiveThatIsLockedIsNamedAndTheRestOpens) {
    const std::string locked = zip_file({{"b.glb", glb}}, {}, "secret");
    EXPECT_TRUE(
        warns(open("a.zip", zip_file({{"a.glb", glb}, {"Extras.zip", locked}})), "could not unpack Extras.zip"));
    EXPECT_TRUE(refuses("b.zip", zip_file({{"shop.png", one_pixel_png(1, 2, 3)}, {"Fox.zip", locked}}),
                        "could not unpack Fox.zip"));
}

TEST_F(Archives, FoldersCountTowardsTheSize) {
    Extraction extraction(folder / "none.zip", [] {});
    extraction.count_entry((256U << 20U) - 10'000);
    const auto empty = [](std::span<char> /*buffer*/) { return std::size_t{0}; };
    extraction.write(folder / "a/empty.png", 0, empty);
    EXPECT_TRUE(fails_with([&] { extraction.write(folder / "b/c/d/empty.png", 0, empty); }, {"past the limit"}));
}

}  // namespace floof::test
