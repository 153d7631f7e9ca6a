#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "core/json_file.h"
#include "document/document_files.h"
#include "document/save_avatar.h"
#include "support/avatars.h"
#include "support/errors.h"

namespace floof::test {
namespace {

/// Avatar folders whose avatar.json names files on another computer.
class ShareLinks : public testing::Test {
protected:
    Document open(const Json& keys) const {
        Json document = {{"format", "floof.avatar"}, {"version", 1}, {"model", "rex.glb"}};
        document.update(keys);
        GlbBuilder(card(1)).save(folder / "cat/rex.glb");
        save_png({1, 1, {255, 0, 0, 255}}, folder / "cat/rex.png");
        save_json(document, folder / "cat/avatar.json");
        return load_document((folder / "cat").string());
    }

    /// Opens the avatar, which must warn of the file, and saves it in place and elsewhere.
    void expect_warning_and_kept(const Json& keys, const char* place) const {
        const Document document = open(keys);
        const Json::json_pointer pointer(place);
        const std::string link = keys.at(pointer);
        EXPECT_TRUE(std::ranges::any_of(document_warnings(document), [&](const std::string& warning) {
            return warning.find(link + ": Floof follows no link to another computer") != std::string::npos;
        })) << place;
        for (const std::filesystem::path& file : document_files(document).all()) {
            EXPECT_EQ(file.string().find("stranger"), std::string::npos) << file;
        }
        for (const char* name : {"cat", "copy"}) {
            save_avatar(save_avatar(document, folder / name), folder / name);
            EXPECT_EQ(load_json(folder / name / "avatar.json").at(pointer), link) << place;
            EXPECT_NO_THROW(load_document((folder / name).string())) << place;
        }
    }

    static std::string on_share(const std::string& name) { return "//stranger.invalid/art/" + name; }

    ScratchFolder folder;
};

TEST_F(ShareLinks, WhatTheAvatarCanDoWithoutGivesAWarningAndKeepsItsName) {
    const std::string surface = open(Json::object()).avatar->surfaces.at(0).name;
    expect_warning_and_kept({{"textures", {{surface, on_share("coat.png")}}}}, ("/textures/" + surface).c_str());
    expect_warning_and_kept({{"props", {{{"name", "wand"}, {"file", on_share("wand.glb")}}}}}, "/props/0/file");
    expect_warning_and_kept({{"recipe", on_share("fursona.json")}}, "/recipe");
    expect_warning_and_kept({{"model", "rex.png"}, {"pictures", {{"talk", on_share("talk.png")}}}}, "/pictures/talk");
}

TEST_F(ShareLinks, WhatItCannotDoWithoutGivesTheCause) {
    const std::string surface = open(Json::object()).avatar->surfaces.at(0).name;
    save_json({{"format", "floof.material"}, {"version", 1}, {"shell", {{"mask", on_share("mask.png")}}}},
              folder / "cat/fur.json");
    for (const Json& keys :
         {Json{{"model", on_share("cat.glb")}}, Json{{"groom", on_share("groom.bin")}},
          Json{{"paint", on_share("paint.bin")}}, Json{{"surfaces", {{surface, {{"preset", on_share("fur.json")}}}}}},
          Json{{"surfaces", {{surface, {{"preset", "fur.json"}}}}}}}) {
        EXPECT_TRUE(fails_with([&] { open(keys); }, {"//stranger.invalid/art/", "another computer"})) << keys;
    }
}

}  // namespace
}  // namespace floof::test
