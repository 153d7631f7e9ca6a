#include "document/earlier_export.h"

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/input_limits.h"
#include "core/output_guard.h"
#include "core/png_checksum.h"
#include "import/gltf/floof_extras.h"
#include "import/gltf/gltf_file.h"
#include "os/files.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

/// Empty if it cannot be read.
std::string old_content(const fs::path& file) {
    try {
        return read_file(final_path(file), limits::kModelBytes);
    } catch (const Error&) {
        return {};
    }
}

}  // namespace

Image plain_mask() {
    constexpr int kSide = 4;
    return {kSide, kSide, std::vector<std::uint8_t>(kSide * kSide * 4, 255)};
}

bool is_earlier_export(const fs::path& file) {
    const std::string bytes = old_content(file);
    try {
        const GltfFile gltf(file, bytes);
        // A modelling program may keep the extras, but names itself as the generator.
        return is_exported_by_floof(gltf) && gltf["asset"]["generator"].text() == "Floof";
    } catch (const Error&) {
        return false;
    }
}

std::vector<fs::path> edited_masks(const fs::path& model, std::span<const fs::path> masks) {
    std::vector<fs::path> edited;
    for (const fs::path& mask : masks) {
        if (!has_content(mask) || os::is_link(mask)) {
            continue;
        }
        const std::string bytes = old_content(mask);
        // Floof 0.1 wrote no checksum, but its GLB holds the same PNG, unless that is the plain one.
        const bool is_as_written =
            has_intact_checksum(bytes) || bytes == encode_png(plain_mask()) ||
            (!bytes.empty() && old_content(model).find(bytes) != std::string::npos && is_earlier_export(model));
        if (!is_as_written) {
            edited.push_back(mask);
        }
    }
    return edited;
}

}  // namespace floof
