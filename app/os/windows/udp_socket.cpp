#include "os/udp_socket.h"

#include "os/windows/win32.h"
// They need winsock2.h first.
#include <mswsock.h>
#include <ws2tcpip.h>

namespace floof::os {
namespace {

constexpr std::size_t kLargestDatagram = 65536;

sockaddr_in to_address(Endpoint endpoint) {
    sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(endpoint.port)};
    address.sin_addr.s_addr = htonl(endpoint.host);
    return address;
}

Handle make_udp_socket() {
    [[maybe_unused]] static const int started = [] {
        WSADATA about{};
        return WSAStartup(MAKEWORD(2, 2), &about);
    }();
    Handle made =
        own_socket(WSASocketW(AF_INET, SOCK_DGRAM, 0, nullptr, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT));
    require_success(static_cast<bool>(made));
    u_long yes = 1;
    ioctlsocket(native_socket(made), static_cast<long>(FIONBIO), &yes);
    // Otherwise another program could bind the same port, and take our packets.
    setsockopt(native_socket(made), SOL_SOCKET, SO_EXCLUSIVEADDRUSE, reinterpret_cast<const char*>(&yes), sizeof yes);
    // Otherwise a packet sent to a phone whose app is closed makes the next receive fail.
    BOOL no = FALSE;
    DWORD size = 0;
    WSAIoctl(native_socket(made), SIO_UDP_CONNRESET, &no, sizeof no, nullptr, 0, &size, nullptr, nullptr);
    return made;
}

}  // namespace

std::optional<std::uint32_t> parse_ipv4(const std::string& text) {
    in_addr address{};
    return inet_pton(AF_INET, text.c_str(), &address) == 1 ? std::optional<std::uint32_t>(ntohl(address.s_addr))
                                                           : std::nullopt;
}

UdpSocket::UdpSocket(Endpoint local) : socket_(make_udp_socket()), buffer_(kLargestDatagram) {
    const sockaddr_in address = to_address(local);
    if (bind(native_socket(socket_), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
        // Windows forbids a port that another program holds exclusively.
        const int cause = WSAGetLastError();
        throw std::system_error(cause == WSAEADDRINUSE || cause == WSAEACCES
                                    ? make_error_code(std::errc::address_in_use)
                                    : windows_error(cause));
    }
}

std::uint16_t UdpSocket::port() const {
    sockaddr_in address{};
    int size = sizeof address;
    getsockname(native_socket(socket_), reinterpret_cast<sockaddr*>(&address), &size);
    return ntohs(address.sin_port);
}

std::optional<Datagram> UdpSocket::receive(std::chrono::steady_clock::time_point deadline) {
    const auto wait = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    WSAPOLLFD wanted{.fd = native_socket(socket_), .events = POLLRDNORM};
    WSAPoll(&wanted, 1, static_cast<int>(wait_milliseconds(wait)));
    sockaddr_in sender{};
    int size = sizeof sender;
    const int count = recvfrom(native_socket(socket_), buffer_.data(), buffer_.size(), 0,
                               reinterpret_cast<sockaddr*>(&sender), &size);
    if (count < 0) {
        return std::nullopt;
    }
    return Datagram{{buffer_.data(), static_cast<std::size_t>(count)},
                    {ntohl(sender.sin_addr.s_addr), ntohs(sender.sin_port)}};
}

void UdpSocket::send(std::string_view bytes, Endpoint to) const {
    const sockaddr_in address = to_address(to);
    sendto(native_socket(socket_), bytes.data(), bytes.size(), 0, reinterpret_cast<const sockaddr*>(&address),
           sizeof address);
}

std::uint64_t UdpSocket::overflowed() const {
    return 0;  // Windows keeps no such count for one socket.
}

}  // namespace floof::os
