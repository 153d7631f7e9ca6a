#pragma once

#include <memory>

namespace floof::test {

/// False on Windows, where making a symbolic link takes a privilege.
bool can_make_links();

/// While the result lives, this process cannot write more than a few bytes to a file, as on a full disk. Null on
/// Windows, which has no such limit.
std::shared_ptr<void> fill_disk();

/// The processor time that this process has used.
double cpu_seconds();

/// Whether a UDP socket can have 127.0.0.2 as its own address. Under Wine it cannot.
bool has_second_loopback();

/// Whether the shell and the tools that tools/test installs can be started, which they cannot from Windows.
bool has_debian_tools();

}  // namespace floof::test

#define FLOOF_SKIP_WITHOUT_LINKS()      \
    if (!floof::test::can_make_links()) \
    GTEST_SKIP() << "needs symbolic links"

#define FLOOF_SKIP_WITHOUT_FULL_DISK() \
    if (!floof::test::fill_disk())     \
    GTEST_SKIP() << "needs a limit on the size of files"

#define FLOOF_SKIP_WITHOUT_DEBIAN_TOOLS() \
    if (!floof::test::has_debian_tools()) \
    GTEST_SKIP() << "needs a program from Debian"
