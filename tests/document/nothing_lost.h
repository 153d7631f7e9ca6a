#pragma once

#include <gtest/gtest.h>

#include <random>

#include "document/save_avatar.h"
#include "material/sections.h"
#include "support/avatars.h"

namespace floof::test {

inline constexpr int kKills = 200;

/// Two versions of an avatar that differ in every file, and give those files the same names.
class NothingLost : public testing::Test {
protected:
    NothingLost() {
        for (int version = 0; version < 2; ++version) {
            const auto level = static_cast<std::uint8_t>(version);
            const std::filesystem::path from = scratch_ / std::to_string(version);
            save_png({1, 1, {level, 0, 0, 0}}, from / "mask.png");
            Document document = load_document(GlbBuilder(card(1 + version)).save(from / "rex.glb").string());
            document.materials[0] = {.name = "coat"};
            set_value(document.materials[0], material_key("shell.seed"), version);
            set_value(document.materials[0], material_key(kMaskKey), (from / "mask.png").string());
            const GroomPoint point{.length = static_cast<float>(version)};
            document.grooms[0] = std::make_shared<SurfaceGroom>(
                SurfaceGroom{.points = std::vector(document.avatar->mesh.vertices.size(), point)});
            versions_.push_back(document);
        }
    }

    /// -1 for a mixture.
    static int version_of(const Material& material) {
        return material.mask->rgba[0] == material.shell->seed ? material.shell->seed : -1;
    }
    int saved_version() const {
        const Document document = load_document(folder_.string());
        const int version = version_of(document.materials[0]);
        const bool is_whole =
            version >= 0 && document.avatar->mesh.indices == versions_[version].avatar->mesh.indices &&
            document.grooms[0]->points[0].length == static_cast<float>(version) && document_warnings(document).empty();
        return is_whole ? version : -1;
    }

    ScratchFolder scratch_;
    std::filesystem::path folder_ = scratch_ / "saved";
    std::vector<Document> versions_;
    std::mt19937 random_{1};
};

}  // namespace floof::test
