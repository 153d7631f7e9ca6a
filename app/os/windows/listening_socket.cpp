#include "os/listening_socket.h"

#include "os/windows/win32.h"

namespace floof::os {

/// SO_REUSEADDR would here let two programs have the port.
void keep_port_to_itself(std::intptr_t socket) {
    const BOOL on = TRUE;
    setsockopt(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, reinterpret_cast<const char*>(&on), sizeof on);
}

}  // namespace floof::os
