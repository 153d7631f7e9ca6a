#pragma once

#include <string_view>

namespace floof::os {

/// Whether Windows' privacy settings keep desktop programs from a kind of device, such as "webcam".
bool is_forbidden_by_privacy(std::wstring_view kind);

}  // namespace floof::os
