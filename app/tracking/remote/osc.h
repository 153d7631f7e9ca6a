#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace floof {

/// Numbers of every type, and true and false, are doubles. What is neither number nor text is empty.
using OscArgument = std::variant<std::monostate, double, std::string>;

struct OscMessage {
    std::string address;
    std::vector<OscArgument> arguments;
};

/// The messages of an OSC 1.0 packet, in order, out of any bundles; nothing if it is malformed. Time tags are ignored.
std::optional<std::vector<OscMessage>> decode_osc(std::string_view packet);

}  // namespace floof
