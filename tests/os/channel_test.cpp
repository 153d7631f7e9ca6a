#include <gtest/gtest.h>

#include <future>
#include <optional>

#include "os/environment.h"
#include "os/local_channel.h"
#include "os/process.h"
#include "os/udp_socket.h"
#include "os/utf8.h"
#include "support/folders.h"

namespace floof::test {
namespace {

using Outcome = os::ChannelReply::Outcome;
constexpr std::chrono::seconds kLongWait{60};

class Channel : public testing::Test {
protected:
    Channel() {
        for (const char* variable : {"XDG_RUNTIME_DIR", "XDG_CACHE_HOME"}) {
            os::set_environment(variable, os::to_utf8(folder.path()), os::IfSet::kReplace);
        }
    }

    const ScratchFolder folder;
    const int number = os::process_id();
};

TEST_F(Channel, AServerIsListedAndAnswersUntilItEnds) {
    std::optional<os::ChannelServer> server(std::in_place, number, [](const os::ChannelRequest& request) {
        if (request.text() != "drop") {
            request.reply(request.text() + std::string(400'000, '!'));
        }
    });
    EXPECT_EQ(os::channel_servers(), std::vector{number});
    EXPECT_TRUE(os::channel_server_responds(number, kLongWait));
    const std::string request = std::string("狐\0", 4) + std::string(60'000, 'x');
    EXPECT_TRUE(os::ask_channel_server(number, request, kLongWait).text == request + std::string(400'000, '!'));
    EXPECT_EQ(os::ask_channel_server(number, "drop", kLongWait).text, "");
    EXPECT_EQ(os::ask_channel_server(number, std::string(100'000, 'x'), kLongWait).text, "") << "too long";

    server.reset();
    EXPECT_TRUE(os::channel_servers().empty());
    EXPECT_EQ(os::ask_channel_server(number, "status", kLongWait).outcome, Outcome::kNoServer);
}

TEST_F(Channel, AClientGivesUpOnASilentServerWhichThenKnows) {
    std::promise<void> gave_up;
    std::promise<bool> is_awaited;
    const os::ChannelServer server(number, [&](const os::ChannelRequest& request) {
        gave_up.get_future().wait();
        is_awaited.set_value(request.is_awaited());
    });
    EXPECT_EQ(os::ask_channel_server(number, "status", std::chrono::milliseconds(200)).outcome, Outcome::kSilent);
    gave_up.set_value();
    EXPECT_FALSE(is_awaited.get_future().get());
}

TEST(Udp, APacketArrivesWithItsSenderAndAPortHasOneOwner) {
    const std::uint32_t loopback = os::parse_ipv4("127.0.0.1").value();
    os::UdpSocket receiver({loopback, 0});
    const os::UdpSocket sender({loopback, 0});
    EXPECT_FALSE(receiver.receive(std::chrono::steady_clock::now()));
    sender.send("fur", {loopback, receiver.port()});
    const os::Datagram packet = receiver.receive(std::chrono::steady_clock::now() + kLongWait).value();
    EXPECT_EQ(packet.bytes, "fur");
    EXPECT_EQ(packet.sender.host_text(), "127.0.0.1");
    EXPECT_EQ(packet.sender.port, sender.port());
    try {
        const os::UdpSocket second({loopback, receiver.port()});
        FAIL();
    } catch (const std::system_error& error) {
        EXPECT_EQ(error.code(), std::errc::address_in_use);
    }
}

}  // namespace
}  // namespace floof::test
