#include "output/sink_spec.h"

#include <algorithm>
#include <vector>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "os/utf8.h"

namespace floof {
namespace {

constexpr std::string_view kOptionHelp =
    "the options are ,alpha=straight|premultiplied and ,background=COLOUR|IMAGE and ,sound=none|mic|FILE";

/// Only a known key starts an option, so that a file's name may hold commas.
std::size_t next_option(std::string_view text, std::size_t from) {
    return std::min({text.find(",alpha=", from), text.find(",background=", from), text.find(",sound=", from)});
}

/// Catches `,alhpa=straight` and `,premultiplied`, which would otherwise become part of a name.
void refuse_stray_option(std::string_view whole, std::string_view part) {
    const std::size_t comma = part.rfind(',');
    const std::string_view tail = comma == std::string_view::npos ? "" : part.substr(comma + 1);
    const std::string_view key = tail.substr(0, tail.find('='));
    if (!key.empty() && std::ranges::all_of(key, [](char letter) { return letter >= 'a' && letter <= 'z'; })) {
        fail<UsageError>(R"({}: "{}" is not an option; {})", whole, tail, kOptionHelp);
    }
}

void read_option(std::string_view whole, std::string_view option, SinkSpec& spec) {
    const std::string_view key = option.substr(0, option.find('='));
    const std::string_view value = option.substr(key.size() + 1);
    if (value.empty() || (key == "alpha" && value != "straight" && value != "premultiplied")) {
        fail<UsageError>(R"({}: {} cannot be "{}"; {})", whole, key, value, kOptionHelp);
    }
    if (key == "alpha") {
        spec.alpha = value == "straight" ? Alpha::kStraight : Alpha::kPremultiplied;
    } else if (key == "background") {
        spec.background = value;
    } else if (spec.type->has_sound) {
        spec.sound = value;
    } else {
        fail<UsageError>("{}: only a .webm or .mov recording has sound; leave out sound={}", whole, value);
    }
}

void check_target(std::string_view whole, const SinkSpec& spec) {
    if (spec.type->target == SinkTarget::kNone && !spec.target.empty()) {
        fail<UsageError>("{}: takes nothing after a colon; {}", whole, kOptionHelp);
    }
    const std::string fault = spec.type->check_target != nullptr ? spec.type->check_target(spec.target) : "";
    if (!fault.empty()) {
        fail<UsageError>("{}: {}", whole, fault);
    }
}

std::string list_sink_types(bool at_length) {
    std::vector<std::string> usages;
    usages.reserve(kSinkTypes.size());
    for (const SinkType* type : kSinkTypes) {
        if (!type->usage.empty()) {
            usages.emplace_back(at_length && !type->longer_usage.empty() ? type->longer_usage : type->usage);
        }
    }
    return join_choices(usages, at_length ? ", or " : " or ");
}

SinkSpec read_place(std::string_view whole, std::string_view place) {
    const std::string_view name = place.substr(0, place.find(':'));
    if (const auto* type = std::ranges::find(kSinkTypes, name, &SinkType::scheme);
        !name.empty() && type != kSinkTypes.end()) {
        refuse_stray_option(whole, place);
        return {*type, std::string(place.substr(std::min(name.size() + 1, place.size())))};
    }
    const std::string extension = lower_extension(os::to_path(place));
    for (const SinkType* type : kSinkTypes) {
        if (!extension.empty() && std::ranges::count(type->extensions, extension) > 0) {
            return {type, std::string(place)};
        }
    }
    refuse_stray_option(whole, place);
    fail<UsageError>(R"("{}" is not an output; use {})", whole, list_sink_types(true));
}

}  // namespace

std::string SinkSpec::background_in_use() const {
    return alpha || !background.empty() ? background : std::string(type->usual_background);
}

std::string SinkSpec::text() const {
    std::string all = fmt::format("{}{}{}", type->scheme, type->scheme.empty() || target.empty() ? "" : ":", target);
    if (alpha) {
        all += alpha == Alpha::kStraight ? ",alpha=straight" : ",alpha=premultiplied";
    }
    all += background.empty() ? "" : ",background=" + background;
    return sound.empty() ? all : all + ",sound=" + sound;
}

SinkSpec parse_sink_spec(std::string_view text) {
    std::size_t start = next_option(text, 0);
    SinkSpec spec = read_place(text, text.substr(0, start));
    check_target(text, spec);
    while (start != std::string_view::npos) {
        const std::size_t end = next_option(text, start + 1);
        read_option(text, text.substr(0, end).substr(start + 1), spec);
        start = end;
    }
    return spec;
}

std::string sink_help() {
    return list_sink_types(false) +
           ". Give as many as you like. Each may be followed by ,alpha=straight|premultiplied and "
           ",background=COLOUR|IMAGE, and a recording by ,sound=none|mic|FILE.";
}

}  // namespace floof
