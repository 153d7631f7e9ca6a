#include <algorithm>
#include <cmath>

#include "fuzz/targets/targets.h"
#include "tracking/face_frame_json.h"
#include "tracking/inference/network.h"
#include "tracking/inference/tflite_reader.h"
#include "tracking/tflite_builder.h"

namespace floof::test {
namespace {

using inference::Operation;

void require_sound(const FaceFrame& face) {
    require(std::isfinite(face.head.yaw + face.head.pitch + face.head.roll), "the head's angles are finite");
    require(std::ranges::all_of(face.shapes.values, [](float weight) { return weight >= 0 && weight <= 1; }),
            "shapes are from 0 to 1");
}

std::string small_network() {
    TfliteBuilder net({1, 4, 4, 2});
    const auto ones = [&](const inference::Dimensions& dimensions, int count) {
        return net.floats(dimensions, std::vector<float>(count, 1));
    };
    int last = net.node(Operation::kConvolve, {0, ones({2, 3, 3, 2}, 36), ones({2}, 2)}, {1, 4, 4, 2},
                        net.convolution(true, 1));
    last = net.node(Operation::kConvolveDepthwise, {last, ones({1, 3, 3, 2}, 18), ones({2}, 2)}, {1, 4, 4, 2},
                    net.depthwise());
    last = net.node(Operation::kPrelu, {last, net.halves({2}, {0x3C00, 0x3800})}, {1, 4, 4, 2});
    last = net.node(Operation::kAdd, {last, 0}, {1, 4, 4, 2});
    last = net.node(Operation::kMaxPool, {last}, {1, 2, 2, 2}, net.pool(2));
    last = net.node(Operation::kConcatenate, {last, last}, {1, 2, 2, 4}, net.along(3));
    last = net.node(Operation::kTranspose, {last, net.integers({0, 3, 1, 2})}, {1, 4, 2, 2});
    last = net.node(Operation::kMean, {last, net.integers({1})}, {1, 1, 2, 2});
    return net.finish({last});
}

bool run_network(std::string_view bytes) {
    const std::string aligned(bytes);
    inference::Network network(inference::read_tflite(aligned));
    std::ranges::fill(network.input(), 0.5F);
    network.run();
    return true;
}

bool read_face_line(std::string_view line) {
    require_sound(parse_face_line(line, "line").face);
    return true;
}

constexpr const char* kFaceLine =
    R"({"frame": 3, "time": 0.1, "found": true, "head": {"yaw": 4.1, "pitch": -1.2, "roll": 0.6},)"
    R"( "position": [0, 0.1, 0], "shapes": {"jawOpen": 0.31}, "landmarks": [[181.2, 204.9]]})";

}  // namespace

std::vector<FuzzTarget> tracking_targets() {
    return {{"tflite", {small_network()}, run_network}, {"recording", {kFaceLine}, read_face_line}};
}

}  // namespace floof::test
