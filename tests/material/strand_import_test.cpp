#include "material/strand_import.h"

#include <gtest/gtest.h>

#include "material/strand_params.h"
#include "support/errors.h"
#include "support/folders.h"

namespace floof::test {
namespace {

Image one_pixel(std::uint8_t red, std::uint8_t others) {
    return {1, 1, {red, others, others, 255}};
}

TEST(FurMeshImport, CarriesOverEveryTag) {
    const ScratchFolder folder;
    save_png(one_pixel(200, 200), folder / "thick.png");
    save_png(one_pixel(90, 90), folder / "tall.png");
    const ImportedFurMesh imported = import_fur_mesh(R"(<?xml version="1.0"?>
        <world><textures><texture name="d"><file>/lib/hair/thick.png</file></texture></textures>
        <sector><meshobj name="Mop"><plugin>crystalspace.mesh.loader.furmesh</plugin><params>
          <factory>mop</factory> <strandwidth>0.002</strandwidth> <displacement>0.03</displacement>
          <densitymap>d</densitymap> <heightmap>tall</heightmap> <heightfactor> 0.3 </heightfactor>
          <densityfactorguidefurs>12</densityfactorguidefurs> <densityfactorfurstrands>90</densityfactorfurstrands>
          <controlpointsdistance>0.04</controlpointsdistance> <positiondeviation>0.01</positiondeviation>
          <growtangents/> <mixmode><alpha>0.25</alpha></mixmode> <priority>transp</priority> <sparkle/>
        </params></meshobj></sector></world>)",
                                                     folder / "world.xml");
    const StrandParams& strands = *imported.material.strands;
    EXPECT_EQ(imported.material.name, "Mop");
    EXPECT_EQ(
        (std::vector{strands.width, strands.displacement, strands.height, strands.guide_density, strands.strand_density,
                     strands.control_point_distance, strands.position_deviation, strands.alpha}),
        (std::vector<float>{0.002F, 0.03F, 0.3F, 12, 90, 0.04F, 0.01F, 0.75F}));
    EXPECT_TRUE(strands.enabled && strands.grow_tangents);
    EXPECT_EQ(strands.mix_mode, "alpha");
    EXPECT_EQ(strands.priority, "alpha");
    EXPECT_EQ(*find_map(imported.material, "strands.density_map"), one_pixel(200, 200));
    EXPECT_EQ(*find_map(imported.material, "strands.height_map"), one_pixel(90, 90));
    ASSERT_EQ(imported.not_carried_over.size(), 2U);
    EXPECT_TRUE(imported.not_carried_over[1].starts_with("<sparkle>"));
}

TEST(FurMeshImport, ReadsLooseTagsAndListsAMissingMap) {
    const ImportedFurMesh imported =
        import_fur_mesh("<heightfactor>2</heightfactor><densitymap>gone</densitymap>", "/nowhere/tuft.xml");
    EXPECT_EQ(imported.material.strands->height, 2);
    EXPECT_EQ(imported.material.name, "tuft");
    ASSERT_EQ(imported.not_carried_over.size(), 1U);
    EXPECT_NE(imported.not_carried_over[0].find("gone"), std::string::npos);
}

TEST(FurMeshImport, SaysWhereAFileIsWrong) {
    const ScratchFolder folder;
    save_png(one_pixel(255, 0), folder / "red.png");
    const auto reading = [&](const char* xml) { return [&, xml] { import_fur_mesh(xml, folder / "fur.xml"); }; };
    EXPECT_TRUE(fails_with(reading("<params>\n<heightfactor>1</params>"), {"fur.xml: line 2", "XML"}));
    EXPECT_TRUE(fails_with(reading("<a>\n\n<strandwidth>wide</strandwidth></a>"), {"line 3: <strandwidth>", "number"}));
    EXPECT_TRUE(fails_with(reading("<world/>"), {"no fur mesh"}));
    EXPECT_TRUE(fails_with(reading("<heightmap>red</heightmap>"), {"<heightmap>", "red.png", "grey"}));
}

}  // namespace
}  // namespace floof::test
