#include "cli/sink_flags.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/log.h"
#include "os/utf8.h"
#include "tracking/voice/voice_settings.h"

namespace floof {

SinkContext stream_context(const std::vector<std::string>& outputs, const std::string& input, const std::string& voice,
                           const SourceInfo& source, std::optional<double> fps) {
    const bool watched =
        std::ranges::any_of(outputs, [](const std::string& spec) { return parse_sink_spec(spec).type->watched; });
    SinkContext context{.live = source.live || fps || watched};
    if (context.live) {
        context.frame_rate = fps.value_or(source.live ? context.frame_rate : std::min(source.frame_rate, 60.0));
    } else {
        context.frame_rate = source.frame_rate;
    }
    if (microphone_name(voice) || (voice.empty() && source.live)) {
        context.microphone = microphone_name(voice).value_or("");
    } else if (!voice.empty() || (!source.endless && lower_extension(os::to_path(input)) != ".jsonl")) {
        context.sound_file = voice.empty() ? input : voice;
        context.sound_file_is_source = !source.live;
    }
    return context;
}

bool SinkNews::follow(const std::vector<SinkStatus>& sinks) {
    const bool any_left =
        std::ranges::any_of(sinks, [](const SinkStatus& sink) { return sink.failure.empty() && !sink.ended; });
    before_.resize(sinks.size());
    for (std::size_t index = 0; any_left && index < sinks.size(); ++index) {
        const SinkStatus& sink = sinks[index];
        if (sink.failure != before_[index].failure) {
            log_warning(sink.failure + ". The other outputs go on.");
        } else if (sink.state.waiting != before_[index].state.waiting ||
                   (sink.state.waiting && sink.state.words != before_[index].state.words)) {
            log_info(fmt::format("{}: {}", sink.description, sink.state.words));
        }
    }
    before_ = sinks;
    return any_left;
}

}  // namespace floof
