#pragma once

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>
#include <zip.h>

// On Windows, archive.h brings in these two as macros.
#undef far
#undef near

#include <map>
#include <set>
#include <string>

#include "core/files.h"
#include "support/folders.h"

namespace floof::test {

using Files = std::map<std::string, std::string>;  ///< Contents by name.

/// Names are stored as they are, with no mark of their encoding. Those in `links` are symbolic links.
inline std::string zip_file(const Files& files, const std::set<std::string>& links = {},
                            const char* password = nullptr) {
    const ScratchFolder folder;
    zip_t* zip = zip_open((folder / "a.zip").string().c_str(), ZIP_CREATE, nullptr);
    for (const auto& [name, bytes] : files) {
        const zip_int64_t index =
            zip_file_add(zip, name.c_str(), zip_source_buffer(zip, bytes.data(), bytes.size(), 0), 0);
        zip_file_set_mtime(zip, index, 1'600'000'000, 0);
        if (links.contains(name)) {
            zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, 0120777U << 16U);
        }
        if (password != nullptr) {
            zip_file_set_encryption(zip, index, ZIP_EM_AES_128, password);
        }
    }
    zip_close(zip);
    return read_file(folder / "a.zip", 1U << 24U);
}

inline std::string tar_file(const Files& files, bool gzipped = true) {
    std::string bytes(1U << 20U, '\0');
    std::size_t used = 0;
    archive* tar = archive_write_new();
    archive_write_set_format_ustar(tar);
    if (gzipped) {
        archive_write_add_filter_gzip(tar);
        archive_write_set_filter_option(tar, "gzip", "timestamp", nullptr);
    }
    archive_write_set_bytes_in_last_block(tar, 1);
    archive_write_open_memory(tar, bytes.data(), bytes.size(), &used);
    for (const auto& [name, content] : files) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.c_str());
        archive_entry_set_mode(entry, AE_IFREG | 0644U);
        archive_entry_set_size(entry, std::ssize(content));
        archive_write_header(tar, entry);
        archive_write_data(tar, content.data(), content.size());
        archive_entry_free(entry);
    }
    archive_write_free(tar);
    return bytes.substr(0, used);
}

/// Packs a project's assets, each with any .meta file, as Unity exports them.
inline std::string unity_package(const Files& project, bool gzipped = true) {
    Files entries;
    for (const auto& [name, bytes] : project) {
        if (!name.ends_with(".meta")) {
            const std::string folder = fmt::format("{:032}/", entries.size());
            entries[folder + "asset"] = bytes;
            entries[folder + "pathname"] = name + "\n00";
            if (project.contains(name + ".meta")) {
                entries[folder + "asset.meta"] = project.at(name + ".meta");
            }
        }
    }
    return tar_file(entries, gzipped);
}

}  // namespace floof::test
