#pragma once

#include <string>
#include <string_view>

namespace floof {

/// What a request says of where it comes from. A header that is absent is empty.
struct RequestOrigin {
    std::string method;
    std::string host;
    std::string origin;
    std::string fetch_site;         ///< Sec-Fetch-Site.
    std::string fetch_destination;  ///< Sec-Fetch-Dest.
};

/// Why the request must be refused; empty if it comes from our own page, from the user, or from a local program.
std::string_view reason_to_refuse(const RequestOrigin& request, int port);

}  // namespace floof
