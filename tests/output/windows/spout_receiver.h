#pragma once

#include <cstring>
#include <optional>
#include <string>
#include <vector>

#include "os/windows/win32.h"

// Reads what a Spout receiver reads, at the offsets that Spout's SpoutSenderNames.h gives.

namespace floof::test {

/// Empty if there is none of that name.
inline std::string spout_memory(const std::string& name, std::size_t bytes) {
    const os::Handle mapping = os::own(OpenFileMappingA(FILE_MAP_ALL_ACCESS, FALSE, name.c_str()));
    const std::unique_ptr<void, decltype(&UnmapViewOfFile)> view(
        mapping ? MapViewOfFile(os::native(mapping), FILE_MAP_ALL_ACCESS, 0, 0, bytes) : nullptr, UnmapViewOfFile);
    return view ? std::string(static_cast<const char*>(view.get()), bytes) : "";
}

inline std::vector<std::string> spout_senders() {
    const std::string list = spout_memory("SpoutSenderNames", std::size_t{64} * 256);
    std::vector<std::string> names;
    for (std::size_t at = 0; at < list.size() && list[at] != '\0'; at += 256) {
        names.emplace_back(&list[at]);
    }
    return names;
}

/// The handle, the width, the height, the format, the usage, and the flags that follow the program's path.
inline std::vector<std::uint32_t> spout_record(const std::string& name) {
    const std::string record = spout_memory(name, 280);
    std::vector<std::uint32_t> numbers;
    for (const std::size_t offset : {0, 4, 8, 12, 16, 276}) {
        if (!record.empty()) {
            std::memcpy(&numbers.emplace_back(), &record[offset], 4);
        }
    }
    return numbers;
}

inline long spout_frame_count(const std::string& name) {
    const os::Handle semaphore =
        os::own(OpenSemaphoreA(SEMAPHORE_ALL_ACCESS, FALSE, (name + "_Count_Semaphore").c_str()));
    long count = -1;
    WaitForSingleObject(os::native(semaphore), 0);
    ReleaseSemaphore(os::native(semaphore), 1, &count);
    return count;
}

}  // namespace floof::test
