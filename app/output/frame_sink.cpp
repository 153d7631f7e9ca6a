#include "output/frame_sink.h"

#include <algorithm>
#include <array>

#include "core/error.h"
#include "core/files.h"
#include "output/png_sequence.h"

namespace floof {
namespace {

class NullSink final : public FrameSink {
public:
    std::string description() const override { return "null"; }
    void write(const OutputFrame& /*frame*/) override {}
};

bool is_unsupported_kind(std::string_view spec) {
    const std::string_view scheme = spec.substr(0, spec.find(':'));
    const std::string extension = lower_extension(spec);
    return std::ranges::count(std::array{"window", "browser", "v4l2", "pipe"}, scheme) > 0 || extension == ".webm" ||
           extension == ".mov";
}

}  // namespace

std::unique_ptr<FrameSink> open_sink(std::string_view spec) {
    constexpr std::string_view kChoices = "use numbered PNG files, such as out/%04d.png, or null";
    if (spec == "null") {
        return std::make_unique<NullSink>();
    }
    if (is_unsupported_kind(spec)) {
        fail("{}: this version of Floof cannot send frames there; {}", spec, kChoices);
    }
    if (lower_extension(spec) == ".png") {
        return open_png_sequence(spec);
    }
    fail<UsageError>(R"("{}" is not an output; {})", spec, kChoices);
}

std::vector<std::unique_ptr<FrameSink>> open_sinks(const std::vector<std::string>& specs) {
    std::vector<std::unique_ptr<FrameSink>> sinks;
    sinks.reserve(specs.size());
    for (const std::string& spec : specs) {
        sinks.push_back(open_sink(spec));
    }
    return sinks;
}

}  // namespace floof
