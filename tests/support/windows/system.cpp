#include "support/system.h"

namespace floof::test {

bool can_make_links() {
    return false;
}

std::shared_ptr<void> fill_disk() {
    return nullptr;
}

bool has_debian_tools() {
    return false;
}

}  // namespace floof::test
