#include "material/validate.h"

#include <cmath>

#include "material/sections.h"
#include "presets.h"
#include "support/system.h"

namespace floof::test {
namespace {

using HostFaults = Presets;

TEST_F(HostFaults, WhatCannotBeDrawnIsNamed) {
    const auto check = [](const ShellParams& shell) { validate_material({.shell = shell}); };
    EXPECT_NO_THROW(check({.gloss = 1.5F, .seed = -7}));
    EXPECT_TRUE(fails_with([&] { check({.length = NAN}); }, {"shell.length"}));
    EXPECT_TRUE(fails_with([&] { check({.layers = -1}); }, {"shell.layers"}));
    EXPECT_TRUE(fails_with([&] { check({.mask_uv_set = 2}); }, {"shell.mask_uv_set"}));
    const auto torn = std::make_shared<const Image>(Image{2, 2, {0, 0, 0, 0}});
    EXPECT_TRUE(fails_with([&] { validate_material({.mask = torn}); }, {"shell.mask", "4 bytes"}));
    EXPECT_TRUE(fails_with([&] { validate_material({.maps = {{"strands.height_map", torn}}}); }, {"height_map"}));
    EXPECT_TRUE(fails_with([&] { encode_png(*torn); }, {"2x2", "4 bytes"}));
    for (const std::string& name : bundled_presets()) {
        EXPECT_NO_THROW(validate_material(load_material(name))) << name;
    }
}

TEST_F(HostFaults, AValueOfAnotherTypeIsAnError) {
    Material material;
    EXPECT_TRUE(fails_with([&] { set_value(material, material_key("shell.gloss"), 1); }, {"gloss", "a number"}));
    EXPECT_TRUE(fails_with([&] { set_value(material, material_key(kMaskKey), true); }, {"mask"}));
    EXPECT_TRUE(fails_with([&] { set_shell_value(material, shell_parameters()[0], 1); }, {"true or false"}));
    EXPECT_TRUE(is_bare(material));
}

TEST_F(HostFaults, APathThatCannotBeFollowedIsAnError) {
    FLOOF_SKIP_WITHOUT_LINKS();
    const std::filesystem::path loop = folder / "loop";
    std::filesystem::create_symlink(loop, loop);
    const auto picture = std::make_shared<const Image>(Image::blank(1, 1));
    Material material;
    EXPECT_TRUE(fails_with([&] { set_picture(material, material_key(kMaskKey), loop / "a.png", picture); }, {"loop"}));
    set_picture(material, material_key(kMaskKey), folder / "a.png", picture);
    EXPECT_TRUE(fails_with([&] { preset_document(material, loop); }, {"loop"}));
    EXPECT_TRUE(fails_with([&] { save_preset(material, loop / "coat.json"); }, {"loop"}));
    EXPECT_THROW(save_preset({}, ""), Error);
    EXPECT_THROW(write_file_atomically("", "text"), Error);
}

}  // namespace
}  // namespace floof::test
