#pragma once

#include "tracking/face_source.h"
#include "tracking/remote/address.h"

namespace floof {

/// Receives another tracker over UDP. It listens on loopback alone, unless the options open it to the network, or the
/// address is a phone's: then it asks that phone to send, and takes no other's packets. After a second without a good
/// packet it gives frames without a face.
std::unique_ptr<FaceSource> open_remote_source(const TrackerAddress& address, const SourceOptions& options = {});

}  // namespace floof
