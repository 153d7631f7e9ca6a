#pragma once

#include <string_view>

#include "tracking/inference/graph.h"

namespace floof::inference {

/// Reads a TensorFlow Lite file of float32 or float16 weights, trusting none of it. Throws Error with the cause.
Graph read_tflite(std::string_view bytes);

}  // namespace floof::inference
