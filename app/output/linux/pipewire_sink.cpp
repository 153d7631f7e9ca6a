// Offers the picture as a PipeWire video source. Consumers may come and go, and so may the daemon.
#include <atomic>

#include "core/error.h"
#include "output/frame_style.h"
#include "output/linux/pipewire_source.h"
#include "output/pipewire_daemon.h"
#include "output/pixels.h"
#include "output/reporting_sink.h"

namespace floof {
namespace {

constexpr const char* kUsualNodeName = "Floof";

class PipeWireSink final : public ReportingSink {
public:
    PipeWireSink(const SinkSpec& spec, const SinkContext& context)
        : node_name_(spec.target.empty() ? kUsualNodeName : spec.target),
          name_("pipewire:" + node_name_),
          frame_rate_(context.frame_rate),
          style_(spec) {
        try {
            check_pipewire_daemon();
        } catch (const Error& error) {
            fail("{}: {}, or use the browser or pipe output", name_, error.what());
        }
        report_state(State::kWaiting);
    }

    std::string description() const override { return name_; }
    bool wants_pixels() const override { return wants_pixels_; }

    void write(const OutputFrame& frame) override {
        State state = source_ ? source_->state() : State::kLost;
        if (frame.is_read_back && state == State::kStreaming) {
            source_->send(*style_.apply(frame.image, source_->size()));
        } else if (frame.is_read_back && Clock::now() >= next_check_) {
            if (state == State::kLost || source_->size() != size_of(*frame.image)) {
                state = source_.emplace(node_name_, size_of(*frame.image), frame_rate_).state();
            }
            next_check_ = Clock::now() + std::chrono::seconds(1);
        }
        wants_pixels_ = state == State::kStreaming || Clock::now() >= next_check_;
        if (source_ && std::exchange(reported_, state) != state) {
            report_state(state);
        }
    }

private:
    using State = pipewire::VideoSource::State;

    void report_state(State state) {
        if (state == State::kStreaming) {
            report({fmt::format("A program is reading it, at {} × {}.", source_->size().x, source_->size().y)});
        } else if (state == State::kWaiting) {
            report({fmt::format("Waiting for a program to choose \"{}\".", node_name_), true});
        } else {
            report({"PipeWire has stopped. Waiting for it to come back.", true});
        }
    }

    const std::string node_name_;
    const std::string name_;
    const double frame_rate_;
    FrameStyle style_;
    std::optional<pipewire::VideoSource> source_;
    State reported_ = State::kWaiting;
    Clock::time_point next_check_;  ///< When a source with no consumer next looks for the daemon, and for a new size.
    std::atomic<bool> wants_pixels_ = true;
};

}  // namespace

constexpr SinkType kPipeWireSink = {
    .scheme = "pipewire",
    .usage = "pipewire[:NAME]",
    .target = SinkTarget::kName,
    .watched = true,
    .bleeds = true,
    .usual_alpha = [] { return Alpha::kPremultiplied; },
    .open = make_sink<PipeWireSink>,
    .listing = {.key = "pipewire",
                .position = 5,
                .title = "PipeWire",
                .purpose = "For OBS with the PipeWire Video plugin.",
                .target_label = "Name",
                .target_help = "The name that other programs list it under.",
                .when_target_is_empty = kUsualNodeName},
};

}  // namespace floof
