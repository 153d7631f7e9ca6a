#pragma once

#include <chrono>
#include <optional>
#include <string_view>
#include <vector>

#include "tracking/remote/address.h"

namespace floof {

struct Datagram {
    std::string_view bytes;  ///< Valid until the next receive().
    Endpoint sender;
};

class UdpSocket {
public:
    /// Port 0 is any free one. Throws Busy if the port is taken, and Error if it is forbidden.
    explicit UdpSocket(Endpoint local);
    ~UdpSocket();
    UdpSocket(const UdpSocket&) = delete;
    UdpSocket& operator=(const UdpSocket&) = delete;

    std::uint16_t port() const;

    /// Gives nothing if none has come by the deadline.
    std::optional<Datagram> receive(std::chrono::steady_clock::time_point deadline);

    /// Never waits, and reports no failure: with UDP only an answer shows that a packet arrived.
    void send(std::string_view bytes, Endpoint to) const;

    /// How many packets the system has thrown away because they came faster than they were read.
    std::uint64_t overflowed() const;

private:
    int file_;
    std::vector<char> buffer_;
};

}  // namespace floof
