#include "sound/ffmpeg.h"

#include <system_error>

#include "core/error.h"
#include "core/text.h"
#include "os/system.h"

namespace floof {

os::Process start_ffmpeg(const std::vector<std::string>& words, os::Streams streams, std::string_view file) {
    try {
        return os::Process({.words = words, .streams = streams});
    } catch (const std::system_error& error) {
        fail("{}: needs the {} program, which cannot be started ({}); {}", file, words[0], to_lower(error.what()),
             os::install_advice("ffmpeg"));
    }
}

}  // namespace floof
