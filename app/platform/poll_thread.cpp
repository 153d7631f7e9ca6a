#include "platform/poll_thread.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "core/error.h"

namespace floof {

PollThread::PollThread(std::function<void(const PollThread&)> run) : stop_(eventfd(0, EFD_CLOEXEC)) {
    if (stop_ < 0) {
        fail("cannot start a listener: {}; close some programs", std::strerror(errno));
    }
    thread_ = std::thread([this, work = std::move(run)] { work(*this); });
}

PollThread::~PollThread() {
    eventfd_write(stop_, 1);
    thread_.join();
    close(stop_);
}

bool PollThread::wait_for(int descriptor, int milliseconds) const {
    std::array<pollfd, 2> waits = {{{stop_, POLLIN, 0}, {descriptor, POLLIN, 0}}};
    int ready = 0;
    do {
        ready = poll(waits.data(), waits.size(), milliseconds);
    } while (ready < 0 && errno == EINTR);
    return ready > 0 && waits[0].revents == 0;
}

}  // namespace floof
