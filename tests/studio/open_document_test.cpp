#include "studio/open_document.h"

#include "core/files.h"
#include "core/paths.h"
#include "fixture.h"
#include "material/preset_file.h"
#include "studio/files/preset_library.h"
#include "support/errors.h"
#include "support/system.h"

namespace floof {
namespace {

class OpenDocumentTest : public test::StudioTest {
protected:
    int layers(std::size_t surface) const { return document.current().materials[surface].shell->layers; }
    static int layers_in(const std::filesystem::path& file) { return load_preset(file).shell->layers; }

    void use_own_preset_on_both() {
        document.assign(0, load_preset(own));
        document.assign(1, load_preset(own));
    }

    OpenDocument document{model, load_document(model)};
    std::filesystem::path own = folder.write("own.json", R"({"shell": {"layers": 9}, "artist": "Ren"})");
};

TEST_F(OpenDocumentTest, AnEditIsUnsavedUntilItIsTakenBack) {
    const int original = layers(0);
    set(document, 0, "shell.layers=5");
    EXPECT_TRUE(document.unsaved(0));
    EXPECT_FALSE(document.unsaved(1));
    set(document, 0, fmt::format("shell.layers={}", original));
    EXPECT_FALSE(document.unsaved());
}

TEST_F(OpenDocumentTest, AFailedEditChangesNothing) {
    const auto half_done = [](Document& current) {
        apply_setting(current.materials[0], "shell.layers=5");
        apply_setting(current.materials[0], "shell.mask=missing.png");
    };
    EXPECT_THROW(document.edit(half_done), Error);
    EXPECT_FALSE(document.unsaved());
    EXPECT_EQ(document.revision(), 0U);
}

TEST_F(OpenDocumentTest, SaveAsRefusesTheBundledFolders) {
    const auto is_refused = [&](const std::filesystem::path& file) {
        return test::fails_with([&] { document.save_as(0, file); }, {"come with Floof"}) &&
               !std::filesystem::exists(file);
    };
    EXPECT_TRUE(is_refused(data_dir() / "avatars/fox/new.json"));
    FLOOF_SKIP_WITHOUT_LINKS();
    std::filesystem::create_directory_symlink(data_dir() / "materials", folder / "link");
    EXPECT_TRUE(is_refused(folder / "link/new.json"));
}

TEST_F(OpenDocumentTest, SurfacesThatUseTheSavedFileFollowIt) {
    use_own_preset_on_both();
    set(document, 0, "shell.layers=5");
    document.save_as(0, own);
    EXPECT_EQ(layers(1), 5);
    EXPECT_FALSE(document.unsaved());
    EXPECT_NE(read_file(own, 1 << 20).find("Ren"), std::string::npos);
}

TEST_F(OpenDocumentTest, ASurfaceWithAnEditOfItsOwnDoesNotFollowTheSavedFile) {
    use_own_preset_on_both();
    set(document, 0, "shell.layers=5");
    set(document, 1, "shell.layers=6");
    document.save_as(0, own);
    EXPECT_EQ(layers(1), 6);
    EXPECT_TRUE(document.unsaved(1));
}

TEST_F(OpenDocumentTest, SavingAPresetCannotTakeItsOtherSurfacesPastALimit) {
    use_own_preset_on_both();
    document.edit([](Document& current) {
        const std::vector points(current.avatar->surfaces[0].vertex_count, GroomPoint{.strand_density = 0});
        current.grooms[0] = std::make_shared<const SurfaceGroom>(SurfaceGroom{points});
    });
    set(document, 0, "strands.strand_density=12500");
    const std::string before = read_file(own, 1 << 20);
    EXPECT_TRUE(test::fails_with([&] { document.save_as(0, own); }, {"1000000"}));
    EXPECT_EQ(read_file(own, 1 << 20), before);
    EXPECT_FALSE(document.current().materials[1].strands);
}

TEST_F(OpenDocumentTest, FurAppliedToAllIsSavedOnce) {
    set(document, 0, "shell.layers=5");
    document.apply_to_all(0);
    EXPECT_EQ(layers(2), 5);
    document.save_as(0, folder / "all.json");
    EXPECT_EQ(document.assignments().at("eyes"), document.assignments().at("coat"));
    EXPECT_FALSE(document.unsaved());
}

TEST_F(OpenDocumentTest, AFailedSaveKeepsTheEdit) {
    set(document, 0, "shell.layers=5");
    EXPECT_THROW(document.save_as(0, own / "inside-a-file.json"), Error);
    EXPECT_TRUE(document.unsaved(0));
    EXPECT_TRUE(document.assignments().empty());
}

TEST_F(OpenDocumentTest, RescueLeavesTheUsersFileAlone) {
    use_own_preset_on_both();
    set(document, 1, "shell.layers=5");
    const std::vector<std::filesystem::path> files = document.rescue();
    ASSERT_EQ(files.size(), 1U);
    EXPECT_EQ(layers_in(files[0]), 5);
    EXPECT_EQ(layers_in(own), 9);
}

TEST_F(OpenDocumentTest, ANameFromAModelCannotLeaveThePresetFolder) {
    EXPECT_EQ(unused_user_preset("../../Evil/%s"), user_presets_dir() / "evil-s.json");
    EXPECT_EQ(unused_user_preset("きつね"), user_presets_dir() / "きつね.json");
    EXPECT_EQ(unused_user_preset(".."), user_presets_dir() / "fur.json");
}

}  // namespace
}  // namespace floof
