#include "os/listening_socket.h"

#include <sys/socket.h>

#include "os/files.h"

namespace floof::os {

void keep_port_to_itself(std::intptr_t socket) {
    const int on = 1;
    setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
}

std::string why_port_was_refused() {
    return last_error().message();
}

}  // namespace floof::os
