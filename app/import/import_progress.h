#pragma once

#include <functional>
#include <string_view>

namespace floof {

/// Told on the importing thread how far it has come, from 0 to 1, and what it does next. It may throw to cancel.
using ImportProgress = std::function<void(float done, std::string_view step)>;

}  // namespace floof
