#pragma once

#include <span>

#include "import/avatar_source.h"

namespace floof {

/// The model and those of its `links` that can be found and read, each once.
ModelFiles collect_model_files(const std::filesystem::path& model, std::string content,
                               std::span<const std::string> links);

}  // namespace floof
