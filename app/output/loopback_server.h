#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <thread>

namespace httplib {
struct Request;
struct Response;
class Server;
}  // namespace httplib

namespace floof {

/// Serves HTTP to this computer alone, on threads of its own.
class LoopbackServer {
public:
    using Handler = std::function<void(const httplib::Request& request, httplib::Response& response)>;

    /// The handler gets every request, with its body unread. Up to `requests_per_connection` share a connection.
    LoopbackServer(Handler handler, int requests_per_connection);

    /// Waits for the handlers that are at work.
    ~LoopbackServer();

    /// Port 0 picks a free one. If it gives false, os::why_port_was_refused() says why.
    bool listen(int port);

    int port() const { return port_; }

    /// Such as "http://127.0.0.1:7663".
    std::string address() const;
    bool has_stopped() const { return listener_ended_; }

    /// Takes no more requests, and does not wait.
    void stop();

private:
    std::unique_ptr<httplib::Server> server_;
    int port_ = 0;
    bool stopped_ = false;
    std::atomic<bool> listener_ended_ = false;
    std::thread listener_;
};

/// Answers in plain text, and closes the connection.
void answer_in_words(httplib::Response& response, int status, std::string_view words);

/// Whether a request's Host names this computer. Another site can point its own name at 127.0.0.1, and is then of the
/// same origin in the browser's eyes.
bool is_loopback_host(std::string_view host, int port);

}  // namespace floof
