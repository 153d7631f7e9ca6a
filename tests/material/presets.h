#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "core/files.h"
#include "material/preset_file.h"
#include "support/errors.h"
#include "support/folders.h"

namespace floof::test {

class Presets : public testing::Test {
protected:
    /// `keys` is JSON without its outer braces.
    Material load(std::string_view keys) const {
        return load_preset(folder.write("coat.json", fmt::format("{{{}}}", keys)));
    }

    Material load_shell(std::string_view key, std::string_view json) const {
        return load(fmt::format(R"("shell": {{"{}": {}}})", key, json));
    }

    Material saved_and_loaded(const Material& material, std::string_view name = "saved.json") const {
        save_preset(material, folder / name);
        return load_preset(folder / name);
    }

    ScratchFolder folder;
};

}  // namespace floof::test
