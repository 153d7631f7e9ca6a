#include "os/listening_socket.h"

namespace floof::os {

/// That is how Windows binds by default. SO_REUSEADDR would here let two programs have the port, and
/// SO_EXCLUSIVEADDRUSE would block it for as long as OBS holds a connection from before.
void keep_port_to_itself(std::intptr_t /*socket*/) {}

/// Winsock's own code does not outlast the closing of the socket. Hyper-V reserves whole ranges of ports.
std::string why_port_was_refused() {
    return "it is already in use, or Windows has reserved it";
}

}  // namespace floof::os
