#include "cli/command.h"
#include "core/error.h"

namespace floof {

void run_studio(const Arguments& arguments) {
    arguments.parse({});
    fail<UsageError>("name a command; see `floof --help`");
}

}  // namespace floof
