// libFuzzer's entry points. FLOOF_FUZZ_TARGET names the reader; without it, the names are listed.
// The reader's seeds are written to the folder that is the first argument.

#include <fmt/format.h>

#include <cstdint>
#include <cstdlib>
#include <filesystem>

#include "core/files.h"
#include "fuzz/targets/targets.h"

namespace {

floof::test::FuzzTarget chosen;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    const char* name = std::getenv("FLOOF_FUZZ_TARGET");
    for (const floof::test::FuzzTarget& target : floof::test::fuzz_targets()) {
        if (name == nullptr) {
            fmt::print("{}\n", target.name);
        } else if (target.name == name) {
            chosen = target;
        }
    }
    if (!chosen.read) {
        std::exit(name == nullptr ? 0 : 2);
    }
    if (*argc > 1 && std::filesystem::is_directory((*argv)[1])) {
        for (std::size_t index = 0; index < chosen.seeds.size(); ++index) {
            floof::write_file_atomically(fmt::format("{}/seed-{}", (*argv)[1], index), chosen.seeds[index]);
        }
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen.accepts({reinterpret_cast<const char*>(data), size});
    return 0;
}
