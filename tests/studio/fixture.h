#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "studio/open_document.h"
#include "support/scoped_variable.h"
#include "support/shader_cache.h"
#include "support/three_cards.h"

namespace floof::test {

/// Keeps the user's folders in scratch.
class StudioTest : public testing::Test {
protected:
    StudioTest() {
        keep_shader_cache();
        test::set_variable("XDG_CONFIG_HOME", folder / "config");
        test::set_variable("XDG_DATA_HOME", folder / "data");
        test::set_variable("XDG_CACHE_HOME", folder / "cache");
    }

    static void set(OpenDocument& document, std::size_t surface, std::string_view setting) {
        document.edit([&](Document& current) { apply_setting(current.materials[surface], setting); });
    }

    ScratchFolder folder;
    std::string model = save_three_cards(folder);
};

}  // namespace floof::test
