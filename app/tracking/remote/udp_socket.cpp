#include "tracking/remote/udp_socket.h"

#include <arpa/inet.h>
#include <linux/sock_diag.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "tracking/face_source.h"

namespace floof {
namespace {

constexpr std::size_t kLargestDatagram = 65536;

sockaddr_in to_address(Endpoint endpoint) {
    return {.sin_family = AF_INET, .sin_port = htons(endpoint.port), .sin_addr = {htonl(endpoint.host)}};
}

}  // namespace

UdpSocket::UdpSocket(Endpoint local)
    : file_(socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)), buffer_(kLargestDatagram) {
    const sockaddr_in address = to_address(local);
    if (file_ >= 0 && bind(file_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) {
        return;
    }
    const int error = errno;
    close(file_);
    if (error == EADDRINUSE) {
        fail<Busy>("UDP port {} is taken; close the program that listens on it, such as another Floof or VSeeFace",
                   local.port);
    }
    fail("UDP port {}: cannot listen on it: {}; choose one from 1024 up", local.port,
         std::generic_category().message(error));
}

UdpSocket::~UdpSocket() {
    close(file_);
}

std::uint16_t UdpSocket::port() const {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    getsockname(file_, reinterpret_cast<sockaddr*>(&address), &size);
    return ntohs(address.sin_port);
}

std::optional<Datagram> UdpSocket::receive(std::chrono::steady_clock::time_point deadline) {
    const auto wait = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    pollfd readable{.fd = file_, .events = POLLIN};
    poll(&readable, 1, static_cast<int>(std::max<std::int64_t>(wait.count(), 0)));
    sockaddr_in sender{};
    socklen_t size = sizeof sender;
    const ssize_t count =
        recvfrom(file_, buffer_.data(), buffer_.size(), 0, reinterpret_cast<sockaddr*>(&sender), &size);
    if (count < 0) {
        return std::nullopt;
    }
    return Datagram{{buffer_.data(), static_cast<std::size_t>(count)},
                    {ntohl(sender.sin_addr.s_addr), ntohs(sender.sin_port)}};
}

void UdpSocket::send(std::string_view bytes, Endpoint to) const {
    const sockaddr_in address = to_address(to);
    sendto(file_, bytes.data(), bytes.size(), 0, reinterpret_cast<const sockaddr*>(&address), sizeof address);
}

std::uint64_t UdpSocket::overflowed() const {
    std::array<std::uint32_t, SK_MEMINFO_VARS> memory{};
    socklen_t size = sizeof memory;
    getsockopt(file_, SOL_SOCKET, SO_MEMINFO, memory.data(), &size);
    return memory[SK_MEMINFO_DROPS];
}

}  // namespace floof
