// Serves a page that shows the picture, on loopback; port 0 picks a free one. Its description is the page's address.
#include <httplib.h>

#include <charconv>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "os/listening_socket.h"
#include "output/browser/frame_board.h"
#include "output/browser/page.h"
#include "output/browser/request_guard.h"
#include "output/destination.h"
#include "output/frame_style.h"
#include "output/loopback_server.h"
#include "output/pixels.h"

namespace floof {
namespace {

constexpr int kBrowserPort = 7663;
constexpr int kRequestsPerConnection = 300;

std::string describe(const Patch& patch) {
    return fmt::format("[{},{},{},{}]", patch.corner.x, patch.corner.y, patch.size.x, patch.size.y);
}

class BrowserSink final : public FrameSink {
public:
    explicit BrowserSink(const SinkSpec& spec)
        : style_(spec), server_(std::bind_front(&BrowserSink::answer, this), kRequestsPerConnection) {
        if (const int port = static_cast<int>(parse_number(spec.target).value_or(kBrowserPort));
            !server_.listen(port)) {
            fail(
                "browser:{}: cannot listen on that port ({}); close the program that has it, or choose another, such "
                "as browser:{}",
                port, os::why_port_was_refused(), port == kBrowserPort + 1 ? kBrowserPort : kBrowserPort + 1);
        }
    }

    ~BrowserSink() override {
        server_.stop();
        board_.close();
    }

    std::string description() const override { return server_.address() + '/'; }

    void write(const OutputFrame& frame) override {
        if (server_.has_stopped()) {
            fail("{}: has stopped taking connections; start this output again", description());
        }
        const Clock::time_point received = Clock::now();
        board_.post(frame.image ? style_.apply(frame.image) : nullptr, received);
    }

    bool wants_pixels() const override { return board_.audience().present; }

    SinkState state() const override {
        const FrameBoard::Audience audience = board_.audience();
        if (!audience.present || !audience.delay_milliseconds) {
            return {"Waiting for a browser to open it.", true};
        }
        return {fmt::format("A browser is showing it, {:.0f} ms behind.", *audience.delay_milliseconds)};
    }

private:
    void answer(const httplib::Request& request, httplib::Response& response) {
        const std::string_view reason =
            reason_to_refuse({request.method, request.get_header_value("Host"), request.get_header_value("Origin"),
                              request.get_header_value("Sec-Fetch-Site"), request.get_header_value("Sec-Fetch-Dest")},
                             server_.port());
        if (!reason.empty()) {
            answer_in_words(response, 403, reason);
        } else if (request.has_header("Range")) {
            answer_in_words(response, 416, "Everything here is sent whole.");
        } else if (request.path == "/") {
            response.set_content(page::kHtml.data(), page::kHtml.size(), "text/html");
        } else if (request.path == "/worker.js") {
            response.set_content(page::kWorker.data(), page::kWorker.size(), "text/javascript");
        } else if (request.path == "/frame" && request.has_header("Floof-After")) {
            // No other page can send that header without asking leave, which is refused.
            answer_with_frame(request.get_header_value("Floof-After"), request.has_header("Floof-Bands"), response);
        } else {
            answer_in_words(response, 404, "The picture is at /.");
        }
    }

    void answer_with_frame(const std::string& after, bool in_bands, httplib::Response& response) {
        std::uint64_t drawn = 0;
        std::from_chars(after.data(), after.data() + after.size(), drawn);
        if (const std::optional<FrameBoard::Posting> posting = board_.next(drawn, std::chrono::milliseconds(1500))) {
            send(*posting, in_bands, response);
        } else {
            response.status = 204;
        }
    }

    /// Raw pixels: on loopback, copying costs less delay than any encoding. A page that an earlier Floof served knows
    /// only one patch, and does not ask for bands.
    void send(const FrameBoard::Posting& posting, bool in_bands, httplib::Response& response) {
        constexpr int kBands = 32;
        const Image& image = *posting.image;
        const std::vector<Patch> patches =
            visible_patches(image, in_bands ? (image.height + kBands - 1) / kBands : image.height);
        const std::shared_ptr<Image> packed = bodies_.take();
        packed->rgba.clear();
        std::vector<std::string> places;
        for (const Patch& patch : patches) {
            places.push_back(describe(patch));
            for (int y = patch.corner.y; y < patch.corner.y + patch.size.y; ++y) {
                const std::uint8_t* row = image.pixel(patch.corner.x, y);
                packed->rgba.insert(packed->rgba.end(), row, row + std::ptrdiff_t{4} * patch.size.x);
            }
        }
        const auto posted = std::chrono::system_clock::now() - (Clock::now() - posting.posted);
        response.set_header("Floof-Frame",
                            fmt::format(R"({{"number":{},"time":{:.1f},"width":{},"height":{},{}}})", posting.number,
                                        std::chrono::duration<double, std::milli>(posted.time_since_epoch()).count(),
                                        image.width, image.height,
                                        in_bands ? R"("bands":[)" + join(places, ",") + ']'
                                                 : R"("patch":)" + describe(patches.empty() ? Patch() : patches[0])));
        if (patches.empty()) {
            return;
        }
        // In pieces, as the server looks between them whether it is to stop.
        const auto write_piece = [packed](std::size_t offset, std::size_t length, httplib::DataSink& out) {
            constexpr std::size_t kPiece = 256U << 10U;
            return out.write(reinterpret_cast<const char*>(&packed->rgba[offset]), std::min(length, kPiece));
        };
        response.set_content_provider(packed->rgba.size(), "application/octet-stream", write_piece);
    }

    FrameStyle style_;
    ImagePool bodies_;
    FrameBoard board_;
    LoopbackServer server_;  ///< Last, as its threads use the rest.
};

std::string check_port(const std::string& target) {
    const double port = parse_number(target).value_or(-1);
    return target.empty() || (port >= 0 && port <= 65535 && port == std::floor(port))
               ? ""
               : fmt::format("the port must be a whole number up to 65535, as in browser:{}", kBrowserPort);
}

}  // namespace

constexpr SinkType kBrowserSink = {
    .scheme = "browser",
    .usage = "browser[:PORT]",
    .target = SinkTarget::kName,
    .check_target = check_port,
    .watched = true,
    .open = make_sink<BrowserSink>,
    .listing = {.key = "browser",
                .position = 1,
                .title = "Browser source",
                .purpose = "For an OBS Browser source. The easiest way to true alpha.",
                .usual_target = [] { return std::to_string(kBrowserPort); },
                .target_label = "Port",
                .target_help = "Only this computer can reach it.",
                .when_target_is_empty = "the usual one",
                .address_help = "Paste this as the Browser source's URL."},
};

}  // namespace floof
