#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/face_frame.h"

/// Each decoder takes one datagram of any bytes, keeps no state and throws nothing. It gives nothing if the packet is
/// malformed, or if a number that it would use is NaN or absurd. VMC's is in vmc.h.
namespace floof {

/// Of several faces, the one with the lowest id.
std::optional<FaceFrame> decode_open_see_face(std::string_view packet);

std::optional<FaceFrame> decode_ifacialmocap(std::string_view packet);

/// A hotkey is an event, named by its number, in each packet that states it.
std::optional<FaceFrame> decode_vtube_studio(std::string_view packet);

/// What a phone must be sent before it streams.
inline constexpr std::string_view kIFacialMocapRequest = "iFacialMocap_sahuasouryya9218sauhuiayeta91555dy3719";
std::string vtube_studio_request(std::uint16_t answer_port);

}  // namespace floof
