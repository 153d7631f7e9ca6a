#include "os/udp_socket.h"

#include <arpa/inet.h>
#include <linux/sock_diag.h>
#include <poll.h>
#include <sys/socket.h>
#include <array>
#include "os/files.h"
#include "os/linux/descriptor.h"

namespace floof::os {
namespace {

constexpr std::size_t kLargestDatagram = 65536;

sockaddr_in to_address(Endpoint endpoint) {
    return {.sin_family = AF_INET, .sin_port = htons(endpoint.port), .sin_addr = {htonl(endpoint.host)}};
}

}  // namespace

std::optional<std::uint32_t> parse_ipv4(const std::string& text) {
    in_addr address{};
    return inet_pton(AF_INET, text.c_str(), &address) == 1 ? std::optional(ntohl(address.s_addr)) : std::nullopt;
}

UdpSocket::UdpSocket(Endpoint local)
    : socket_(socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)), buffer_(kLargestDatagram) {
    const sockaddr_in address = to_address(local);
    if (!socket_ || bind(descriptor(socket_), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
        throw std::system_error(last_error());
    }
}

std::uint16_t UdpSocket::port() const {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    getsockname(descriptor(socket_), reinterpret_cast<sockaddr*>(&address), &size);
    return ntohs(address.sin_port);
}

std::optional<Datagram> UdpSocket::receive(std::chrono::steady_clock::time_point deadline) {
    const auto wait = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    wait_until_ready(socket_, POLLIN, wait);
    sockaddr_in sender{};
    socklen_t size = sizeof sender;
    const ssize_t count =
        recvfrom(descriptor(socket_), buffer_.data(), buffer_.size(), 0, reinterpret_cast<sockaddr*>(&sender), &size);
    if (count < 0) {
        return std::nullopt;
    }
    return Datagram{{buffer_.data(), static_cast<std::size_t>(count)},
                    {ntohl(sender.sin_addr.s_addr), ntohs(sender.sin_port)}};
}

void UdpSocket::send(std::string_view bytes, Endpoint to) const {
    const sockaddr_in address = to_address(to);
    sendto(descriptor(socket_), bytes.data(), bytes.size(), 0, reinterpret_cast<const sockaddr*>(&address),
           sizeof address);
}

std::uint64_t UdpSocket::overflowed() const {
    std::array<std::uint32_t, SK_MEMINFO_VARS> memory{};
    socklen_t size = sizeof memory;
    getsockopt(descriptor(socket_), SOL_SOCKET, SO_MEMINFO, memory.data(), &size);
    return memory[SK_MEMINFO_DROPS];
}

}  // namespace floof::os
