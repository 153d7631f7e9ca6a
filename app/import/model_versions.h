#pragma once

#include <string>
#include <vector>

#include "import/model_files.h"

namespace floof {

/// How a later import of a model differs from an earlier one. Which linked files an import finds depends on what lies
/// around the model, and on the release, so a file that only one of them can read is no change to the model.
struct ModelDifference {
    bool is_changed = false;
    std::vector<std::string> gained;   ///< The links of the files that only the later one can read.
    std::vector<std::string> lost;     ///< And only the earlier one.
    bool is_rigged_otherwise = false;  ///< Only one has its bone names and facing corrected.
};

ModelDifference compare_imports(const ModelFiles& earlier, const ModelFiles& later);

}  // namespace floof
