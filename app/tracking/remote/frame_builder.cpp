#include "tracking/remote/frame_builder.h"

#include <utility>

#include "tracking/remote/decoders.h"

namespace floof {

FrameBuilder::Outcome FrameBuilder::take(std::string_view packet) {
    if (protocol_ == Protocol::kVmc) {
        return take_vmc(packet);
    }
    std::optional<FaceFrame> face = protocol_ == Protocol::kOpenSeeFace    ? decode_open_see_face(packet)
                                    : protocol_ == Protocol::kIFacialMocap ? decode_ifacialmocap(packet)
                                                                           : decode_vtube_studio(packet);
    if (!face) {
        return {.malformed = true};
    }
    // A hotkey that is held is pressed once.
    if (!face->events.empty() && face->events != face_.events) {
        events_ = face->events;
    }
    face_ = std::move(*face);
    return {.changed = true, .complete = true};
}

FrameBuilder::Outcome FrameBuilder::take_vmc(std::string_view packet) {
    const VmcPacket decoded = decode_vmc(packet);
    Outcome outcome{.malformed = decoded.malformed};
    for (const VmcUpdate& update : decoded.updates) {
        performer_.take(update);
        outcome.changed = outcome.changed || !std::holds_alternative<VmcBlend>(update);
        outcome.complete = outcome.complete || std::holds_alternative<VmcApply>(update);
    }
    return outcome;
}

FaceFrame FrameBuilder::finish_frame() {
    FaceFrame face = protocol_ == Protocol::kVmc ? performer_.face() : face_;
    face.events = std::exchange(events_, {});
    return face;
}

}  // namespace floof
