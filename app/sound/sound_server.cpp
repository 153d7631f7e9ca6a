#include "sound/sound_server.h"

#include <algorithm>
#include <array>
#include <cstdio>

#include "core/text.h"

namespace floof {

std::vector<MicrophoneInfo> list_server_microphones() {
    constexpr std::string_view kName = "\tName: ";
    constexpr std::string_view kDescription = "\tDescription: ";
    // The client library would add a dozen more to every start of Floof, for the sake of this one list.
    const std::unique_ptr<std::FILE, decltype(&pclose)> listing(
        popen("LC_ALL=C timeout 3 pactl list sources </dev/null 2>/dev/null", "re"), pclose);
    std::vector<MicrophoneInfo> microphones;
    for (std::array<char, 1024> buffer{};
         listing && std::fgets(buffer.data(), buffer.size(), listing.get()) != nullptr;) {
        const std::string_view line = buffer.data();
        if (line.starts_with(kName)) {
            const std::string name(trim(line.substr(kName.size())));
            microphones.push_back({"pulse:" + name, name});
        } else if (line.starts_with(kDescription) && !microphones.empty()) {
            microphones.back().description = trim(line.substr(kDescription.size()));
        }
    }
    std::ranges::stable_partition(microphones,
                                  [](const MicrophoneInfo& each) { return !each.name.ends_with(".monitor"); });
    return microphones;
}

}  // namespace floof
