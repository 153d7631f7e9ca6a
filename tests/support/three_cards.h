#pragma once

#include <string>

#include "support/folders.h"
#include "support/glb_builder.h"

namespace floof::test {

/// A small model with the surfaces "coat", "belly" and "eyes", of which the last starts bare. jawOpen lifts the coat.
inline std::string save_three_cards(const ScratchFolder& folder) {
    GlbBuilder model(card(1), "coat");
    model.morph("jawOpen", glm::vec3(0, 0.3F, 0));
    model.mesh(card(1), "belly").set("/nodes/1/translation", "[1, 0, 0]");
    model.mesh(card(1), "eyes").set("/nodes/2/translation", "[-1, 0, 0]");
    return model.save(folder / "cards.glb").string();
}

}  // namespace floof::test
