#include "core/version.h"

namespace floof {

std::string_view version() {
    return FLOOF_VERSION;
}

}  // namespace floof
