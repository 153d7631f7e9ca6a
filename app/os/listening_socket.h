#pragma once

#include <cstdint>
#include <string>

namespace floof::os {

/// Call it before a TCP socket is bound. No other program can then share its port, but one that has just been closed
/// does not block it.
void keep_port_to_itself(std::intptr_t socket);

/// Call it straight after a TCP socket could not be bound.
std::string why_port_was_refused();

}  // namespace floof::os
