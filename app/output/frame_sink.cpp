#include "output/frame_sink.h"

#include "output/sink_guard.h"
#include "output/sink_spec.h"

namespace floof {
namespace {

class NullSink final : public FrameSink {
public:
    std::string description() const override { return "null"; }
    void write(const OutputFrame& /*frame*/) override {}
    bool wants_pixels() const override { return false; }
};

}  // namespace

constexpr SinkType kNullSink = {
    .scheme = "null",
    .usage = "null",
    .target = SinkTarget::kNone,
    .open = [](const SinkSpec&, const SinkContext&) -> std::unique_ptr<FrameSink> {
        return std::make_unique<NullSink>();
    },
};

std::unique_ptr<FrameSink> open_sink(std::string_view spec, const SinkContext& context) {
    const SinkSpec parsed = parse_sink_spec(spec);
    return parsed.type->open(parsed, context);
}

std::vector<std::unique_ptr<FrameSink>> open_sinks(const std::vector<std::string>& specs, const SinkContext& context) {
    guard_sinks(specs, context.most_frames);
    std::vector<std::unique_ptr<FrameSink>> sinks;
    sinks.reserve(specs.size());
    for (const std::string& spec : specs) {
        sinks.push_back(open_sink(spec, context));
    }
    return sinks;
}

}  // namespace floof
