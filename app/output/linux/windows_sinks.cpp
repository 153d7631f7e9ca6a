#include "output/foreign_sink.h"

namespace floof {

constexpr SinkType kSpoutSink = foreign_sink("spout", "is for Windows; on Linux use pipewire or browser");

}  // namespace floof
