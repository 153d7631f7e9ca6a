#pragma once

#include <string_view>

#include "tracking/remote/address.h"
#include "tracking/remote/vmc.h"

namespace floof {

/// Turns one tracker's packets into frames, whatever its protocol.
class FrameBuilder {
public:
    explicit FrameBuilder(Protocol protocol) : protocol_(protocol) {}

    struct Outcome {
        bool malformed = false;
        bool changed = false;   ///< There is something new to show,
        bool complete = false;  ///< and no more of this frame is to come.
    };

    Outcome take(std::string_view packet);

    /// The face as it now stands, with the events since the last call.
    FaceFrame finish_frame();

private:
    Outcome take_vmc(std::string_view packet);

    Protocol protocol_;
    VmcPerformer performer_;
    FaceFrame face_;
    std::vector<std::string> events_;
};

}  // namespace floof
