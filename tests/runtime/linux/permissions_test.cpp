#include <sys/stat.h>

#include "os/local_channel.h"
#include "runtime/control_socket.h"
#include "runtime/redeems/redeem_secret.h"
#include "support/errors.h"
#include "support/folders.h"
#include "support/scoped_variable.h"

namespace floof::test {

TEST(ControlSocket, IsPrivateAndClearsWhatADeadProcessLeft) {
    namespace fs = std::filesystem;
    const ScratchFolder scratch;
    const ScopedVariable own("XDG_RUNTIME_DIR", scratch / std::string(120, 'x'));
    const auto nothing = [](const std::vector<std::string>& /*words*/, const IsAwaited& /*is_awaited*/) { return ""; };
    const ControlServer server(11, nothing);
    const fs::path folder = os::channel_location();
    EXPECT_EQ(fs::status(folder).permissions(), fs::perms::owner_all);
    ASSERT_EQ(mknod((folder / "99.sock").c_str(), S_IFSOCK | 0600, 0), 0);
    EXPECT_EQ(listening_processes(), std::vector({11}));
    EXPECT_FALSE(fs::exists(folder / "99.sock"));
    fs::permissions(folder, fs::perms::all);
    EXPECT_TRUE(fails_with([&] { ControlServer(12, nothing); }, {"only you"}));
    EXPECT_TRUE(fails_with([] { send_command(11, {"a"}); }, {"only you"}));
}

TEST(RedeemToken, IsInAPrivateFolder) {
    const ScratchFolder scratch;
    const ScopedVariable own("XDG_CONFIG_HOME", scratch.path());
    redeem_secret();
    EXPECT_EQ(std::filesystem::status(redeem_secret_file().parent_path()).permissions(),
              std::filesystem::perms::owner_all);
}

}  // namespace floof::test
