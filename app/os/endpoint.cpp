#include <fmt/core.h>

#include "os/udp_socket.h"

namespace floof::os {

std::string Endpoint::host_text() const {
    return fmt::format("{}.{}.{}.{}", host >> 24U, host >> 16U & 255U, host >> 8U & 255U, host & 255U);
}

}  // namespace floof::os
