#pragma once

#include <string>

namespace floof::gl {

struct DriverInfo {
    std::string vendor;
    std::string version;
    std::string shading_language;
};

/// That of the current context.
DriverInfo describe_driver();

}  // namespace floof::gl
