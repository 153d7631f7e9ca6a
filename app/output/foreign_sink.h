#pragma once

#include "core/error.h"
#include "output/sink_spec.h"

namespace floof {

/// The type of a sink that only the other system has. It is not offered, but whoever asks for it is told what to use.
constexpr SinkType foreign_sink(std::string_view scheme, const char* advice) {
    return {.scheme = scheme,
            .target = SinkTarget::kName,
            .watched = true,
            .open = [](const SinkSpec& spec, const SinkContext&) -> std::unique_ptr<FrameSink> {
                fail("{}: {}", spec.type->scheme, spec.type->listing.purpose);
            },
            .listing = {.purpose = advice}};
}

}  // namespace floof
