#include "runtime/redeems/redeem_server.h"

#include <httplib.h>

#include "core/error.h"
#include "core/text.h"
#include "os/listening_socket.h"
#include "output/destination.h"
#include "runtime/redeems/redeem_secret.h"
#include "runtime/remote_commands.h"

namespace floof {
namespace {

/// A browser marks what a page makes it send, even a link that is followed. An address that the user types is marked
/// "none", and so is one that the browser fetches early, while it is still being typed.
bool comes_from_a_page(const httplib::Request& request) {
    const std::string site = request.get_header_value("Sec-Fetch-Site");
    return request.has_header("Origin") || request.has_header("Referer") || (!site.empty() && site != "none") ||
           request.has_header("Sec-Purpose") || request.has_header("Purpose");
}

std::string token_of(const httplib::Request& request) {
    constexpr std::string_view kScheme = "bearer ";
    const std::string header = request.get_header_value("Authorization");
    return to_lower(header).starts_with(kScheme) ? header.substr(kScheme.size()) : request.get_param_value("token");
}

}  // namespace

RedeemServer::RedeemServer(int port, std::string secret, RedeemHost host)
    : secret_(std::move(secret)), host_(std::move(host)), server_(std::bind_front(&RedeemServer::take, this), 1) {
    if (!server_.listen(port)) {
        fail("redeems: cannot listen on port {} ({}); close the program that has it, or choose another port", port,
             os::why_port_was_refused());
    }
    player_ = std::thread([this] { play_in_turn(); });
}

RedeemServer::~RedeemServer() {
    server_.stop();
    {
        const std::lock_guard lock(mutex_);
        closing_ = true;
    }
    queue_changed_.notify_all();
    player_.join();
}

std::string RedeemServer::url(const std::string& path, std::optional<double> seconds) const {
    return fmt::format("{}{}?{}token={}", address(), path, seconds ? fmt::format("for={:g}&", *seconds) : "", secret_);
}

void RedeemServer::set_pace(const RedeemPace& pace) {
    const std::lock_guard lock(mutex_);
    pace_ = pace;
}

RedeemStatus RedeemServer::status() const {
    const std::lock_guard lock(mutex_);
    RedeemStatus status = status_;
    if (host_.times_cancelled() == times_cancelled_) {
        status.waiting = queue_.waiting();
    }
    return status;
}

void RedeemServer::clear_queue() {
    const std::lock_guard lock(mutex_);
    drop_waiting();
}

std::optional<RedeemServer::Answer> RedeemServer::turn_away(const httplib::Request& request) const {
    if (!is_loopback_host(request.get_header_value("Host"), server_.port()) || comes_from_a_page(request)) {
        return Answer{403, "Floof takes redeems from programs on this computer, and not from web pages."};
    }
    if (request.method != "GET" && request.method != "POST") {
        return Answer{405, "Floof takes a redeem as a GET or a POST."};
    }
    if (!is_same_secret(token_of(request), secret_)) {
        return Answer{401, "The token is wrong or missing. Copy the URL again from the studio's Redeems tab."};
    }
    return std::nullopt;
}

void RedeemServer::take(const httplib::Request& request, httplib::Response& response) {
    std::optional<Answer> given = turn_away(request);
    try {
        if (!given) {
            const auto seconds =
                request.has_param("for") ? std::optional(request.get_param_value("for")) : std::nullopt;
            given = answer(read_redeem(request.path, seconds, host_.document()));
        }
    } catch (const UsageError& error) {
        given = {400, error.what()};
    } catch (const Error& error) {
        given = {404, error.what()};
    }
    if (given->status >= 400) {
        // The studio shows it, and a URL that was put together wrongly may have the token in its path.
        const bool holds_secret = given->words.find(secret_) != std::string::npos;
        const std::lock_guard lock(mutex_);
        ++status_.refused;
        status_.last_problem = holds_secret ? "A URL had its token in the wrong place." : given->words.substr(0, 300);
    }
    answer_in_words(response, given->status, given->words + '\n');
}

RedeemServer::Answer RedeemServer::answer(const Redeem& redeem) {
    if (!redeem.seconds) {
        return press(redeem);
    }
    const std::lock_guard lock(mutex_);
    drop_cancelled();
    const auto [verdict, wait] = queue_.admit(redeem, pace_, Clock::now());
    queue_changed_.notify_all();
    if (verdict == RedeemQueue::Verdict::kRefused) {
        return {429, fmt::format("Too many redeems are waiting, so {} will not play.", redeem.label)};
    }
    const std::string when = wait < 0.5 ? "now" : fmt::format("in {:.0f} s", wait);
    return {200, fmt::format("{} plays {}{}.", redeem.label, when,
                             verdict == RedeemQueue::Verdict::kJoined ? ", together with an earlier one" : "")};
}

RedeemServer::Answer RedeemServer::press(const Redeem& redeem) {
    std::unique_lock lock(mutex_);
    if (redeem.words[0] == "cancel") {  // It must work in the middle of a flood.
        drop_waiting();
    } else if (!queue_.admit_press(Clock::now())) {
        return {429, fmt::format("Cues are coming too fast, so {} will not play.", redeem.label)};
    }
    lock.unlock();
    host_.run(redeem.words);
    lock.lock();
    ++status_.played;
    return {200, redeem.label + " is done."};
}

/// The mutex must be held, for this and the next.
void RedeemServer::drop_waiting() {
    queue_.clear();
    ++times_dropped_;
}

void RedeemServer::drop_cancelled() {
    if (const std::uint64_t times = host_.times_cancelled(); std::exchange(times_cancelled_, times) != times) {
        drop_waiting();
    }
}

void RedeemServer::play(const Redeem& redeem) {
    std::optional<std::string> failure;
    try {
        host_.run(with_duration(redeem.words, redeem.seconds));
    } catch (const std::exception& error) {
        failure = fmt::format("{}: {}", redeem.label, error.what());
    }
    const std::lock_guard lock(mutex_);
    ++(failure ? status_.refused : status_.played);
    if (failure) {
        status_.last_problem = *failure;
        queue_.note_failure(redeem, Clock::now());
        queue_changed_.notify_all();
    }
}

void RedeemServer::play_unless_dropped(const Redeem& redeem, std::uint64_t times_dropped) {
    std::unique_lock lock(mutex_);
    --fur_waiting_;
    drop_cancelled();
    if (!closing_ && times_dropped == times_dropped_) {
        lock.unlock();
        play(redeem);
    }
}

void RedeemServer::play_in_turn() {
    constexpr std::size_t kMostFurWaiting = 4;
    std::unique_lock lock(mutex_);
    while (!closing_) {
        drop_cancelled();
        const std::optional<Redeem> redeem = queue_.take_due(Clock::now());
        if (!redeem) {
            queue_changed_.wait_until(lock, queue_.next_turn().value_or(Clock::now() + std::chrono::hours(1)));
        } else if (is_quick_command(redeem->words)) {
            lock.unlock();
            play(*redeem);
            lock.lock();
        } else if (fur_waiting_ < kMostFurWaiting) {
            ++fur_waiting_;
            fur_player_.post([this, due = *redeem, times = times_dropped_] { play_unless_dropped(due, times); });
        } else {
            ++status_.refused;
            status_.last_problem = redeem->label + ": the fur cannot change that often; lengthen the cool-down";
        }
    }
}

}  // namespace floof
