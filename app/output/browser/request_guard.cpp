#include "output/browser/request_guard.h"

#include "core/text.h"

namespace floof {

std::string_view reason_to_refuse(const RequestOrigin& request, int port) {
    if (request.method != "GET") {
        return "This address only shows pictures, and takes no commands.";
    }
    // Another site can point its own name at 127.0.0.1, and is then of the same origin in the browser's eyes.
    const std::string host = to_lower(request.host);
    const std::string suffix = port == 80 ? "" : ":" + std::to_string(port);
    if (host != "127.0.0.1" + suffix && host != "localhost" + suffix) {
        return "Floof answers only as 127.0.0.1 or localhost.";
    }
    // Images, scripts and frames are asked for with no Origin. A page on another local port is only "same-site".
    const bool own = request.fetch_site.empty() || request.fetch_site == "none" || request.fetch_site == "same-origin";
    const bool followed_link = request.fetch_destination == "document";
    if ((!own && !followed_link) || (!request.origin.empty() && request.origin != "http://" + host)) {
        return "Other pages may not use Floof's picture.";
    }
    return {};
}

}  // namespace floof
