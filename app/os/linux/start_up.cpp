#include "os/start_up.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

namespace floof::os {

void prepare_process() {
    std::signal(SIGXFSZ, SIG_IGN);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY);  // It takes the lowest free number, which is this one.
        }
    }
}

}  // namespace floof::os
