#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace floof {

inline constexpr const char* kGpuVariable = "FLOOF_GPU";

/// The names of those that offer OpenGL 4.5, the software renderer among them. No two are the same.
std::vector<std::string> list_gpus();

/// Says which one draws the avatar: its number in that list, from 1, or a part of its name. Call it before the first
/// HeadlessContext is made. It takes the place of FLOOF_GPU. Throws Error unless exactly one matches.
void choose_gpu(std::string_view wanted);

/// By choose_gpu() or FLOOF_GPU.
bool is_gpu_chosen();

/// NAME=VALUE, for a child process to draw with the same one; nothing if none is chosen.
std::optional<std::string> gpu_variable();

/// The place in `names` that choose_gpu() takes `wanted` for.
std::size_t find_gpu(const std::vector<std::string>& names, std::string_view wanted);

/// Whether Mesa takes this value of LIBGL_ALWAYS_SOFTWARE as on.
bool asks_for_software(std::string_view value);

}  // namespace floof
