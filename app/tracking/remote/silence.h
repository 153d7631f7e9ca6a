#pragma once

#include "tracking/face_source.h"
#include "tracking/remote/address.h"

namespace floof {

/// The ways in which a tracker can give nothing.
enum class Silence { kNeverHeard, kStopped, kNothingToShow, kOnlyMalformed, kOnlyForeign };

Trouble explain_silence(Silence kind, const TrackerAddress& address, bool allow_network);

}  // namespace floof
