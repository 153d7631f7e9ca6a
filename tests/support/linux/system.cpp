#include "support/system.h"

#include <sys/resource.h>

#include <csignal>
#include <ctime>

namespace floof::test {
namespace {

class FullDisk {
public:
    FullDisk() {
        getrlimit(RLIMIT_FSIZE, &usual_);
        const rlimit tiny{8, usual_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &tiny);
    }
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &usual_);
        std::signal(SIGXFSZ, usual_handler_);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;

private:
    rlimit usual_{};
    void (*usual_handler_)(int) = std::signal(SIGXFSZ, SIG_IGN);
};

}  // namespace

bool can_make_links() {
    return true;
}

std::shared_ptr<void> fill_disk() {
    return std::make_shared<FullDisk>();
}

double cpu_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

bool has_second_loopback() {
    return true;
}

bool has_debian_tools() {
    return true;
}

}  // namespace floof::test
