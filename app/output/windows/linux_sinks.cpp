#include "output/foreign_sink.h"

namespace floof {

constexpr SinkType kVirtualCameraSink =
    foreign_sink("v4l2", "is for Linux; on Windows use spout or browser, and start OBS's own virtual camera");
constexpr SinkType kPipeSink = foreign_sink("pipe", "is for Linux; on Windows use spout or browser");
constexpr SinkType kPipeWireSink = foreign_sink("pipewire", "is for Linux; on Windows use spout or browser");

}  // namespace floof
