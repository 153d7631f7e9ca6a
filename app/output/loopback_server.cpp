#include "output/loopback_server.h"

#include <fmt/core.h>
#include <httplib.h>

#include <utility>

#include "core/text.h"
#include "os/listening_socket.h"
#include "os/pipe.h"

namespace floof {
namespace {

constexpr const char* kLoopback = "127.0.0.1";

/// A second line of defence: with these the browser itself keeps our answers from other pages.
httplib::Headers protective_headers() {
    return {
        {"Server", "Floof"},
        {"Cache-Control", "no-store"},
        {"Content-Security-Policy",
         "default-src 'self'; script-src 'self' 'unsafe-inline'; style-src 'unsafe-inline'; frame-ancestors 'none'"},
        {"Cross-Origin-Opener-Policy", "same-origin"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"X-Content-Type-Options", "nosniff"},
        {"X-Frame-Options", "DENY"}};
}

}  // namespace

LoopbackServer::LoopbackServer(Handler handler, int requests_per_connection)
    : server_(std::make_unique<httplib::Server>()) {
    constexpr int kConnections = 16;
    os::survive_broken_pipes();
    server_->new_task_queue = [] { return new httplib::ThreadPool(kConnections); };
    // The library's default would let a second program share the port unnoticed.
    server_->set_socket_options(os::keep_port_to_itself);
    server_->set_tcp_nodelay(true).set_default_headers(protective_headers());
    server_->set_keep_alive_max_count(requests_per_connection);
    // A client that is stuck is cut off, and these also bound the wait at exit.
    server_->set_keep_alive_timeout(1).set_read_timeout(1, 0).set_write_timeout(2, 0);
    server_->set_pre_routing_handler(
        [handler = std::move(handler)](const httplib::Request& request, httplib::Response& response) {
            handler(request, response);
            return httplib::Server::HandlerResponse::Handled;
        });
}

LoopbackServer::~LoopbackServer() {
    stop();
    if (listener_.joinable()) {
        listener_.join();
    }
}

bool LoopbackServer::listen(int port) {
    port_ = port == 0 ? server_->bind_to_any_port(kLoopback) : server_->bind_to_port(kLoopback, port) ? port : -1;
    if (port_ < 0) {
        return false;
    }
    listener_ = std::thread([this] {
        server_->listen_after_bind();
        listener_ended_ = true;
    });
    while (!server_->is_running() && !listener_ended_) {  // Until then, stop() would be ignored.
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return true;
}

std::string LoopbackServer::address() const {
    return fmt::format("http://{}:{}", kLoopback, port_);
}

void LoopbackServer::stop() {
    if (!std::exchange(stopped_, true)) {
        server_->stop();
    }
}

void answer_in_words(httplib::Response& response, int status, std::string_view words) {
    response.status = status;
    // The request's body is unread, and must not pass for another request.
    response.set_header("Connection", "close");
    response.set_content(words.data(), words.size(), "text/plain; charset=utf-8");
}

bool is_loopback_host(std::string_view host, int port) {
    const std::string name = to_lower(host);
    const std::string suffix = port == 80 ? "" : ":" + std::to_string(port);
    return name == kLoopback + suffix || name == "localhost" + suffix;
}

}  // namespace floof
