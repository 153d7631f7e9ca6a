#include "runtime/bench/frame_cost.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <deque>

#include "gl/api.h"
#include "runtime/stage.h"
#include "tracking/face_source.h"

namespace floof {
namespace {

/// Shaders compile, and each read-back buffer is made, in these.
constexpr int kWarmUpFrames = Readback::kCapacity;

/// A third of a second apart, so that a few frames see several poses.
std::vector<FaceFrame> demo_moments(int count) {
    constexpr int kStride = 10;
    const std::unique_ptr<FaceSource> demo = open_demo();
    std::vector<FaceFrame> moments;
    while (std::ssize(moments) < count) {
        FaceFrame face = demo->next().value();
        if (face.frame % kStride == 0) {
            moments.push_back(std::move(face));
        }
    }
    return moments;
}

double median(std::vector<double> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

class TimedStage {
public:
    TimedStage(const Scene& scene, bool times_passes) : stage_(scene) { stage_.time_passes(times_passes); }

    void warm_up(const FaceFrame& face) {
        stage_.draw(face, face.time);
        stage_.take();
    }

    void measure(const FaceFrame& face) {
        const std::uint64_t objects = gl::objects_created();
        const gl::CommandCounts commands = gl::command_counts();
        const std::clock_t processor_start = std::clock();
        const auto start = std::chrono::steady_clock::now();
        stage_.draw(face, face.time);
        const OutputFrame frame = stage_.take();
        times_.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        processor_times_.push_back(1000.0 * static_cast<double>(std::clock() - processor_start) / CLOCKS_PER_SEC);
        cost_.commands = gl::command_counts() - commands;
        cost_.gl_objects_made += gl::objects_created() - objects;
        cost_.pictures.push_back(*frame.image);
        cost_.passes = stage_.pass_times();
        pass_times_.resize(cost_.passes.size());
        for (std::size_t pass = 0; pass < cost_.passes.size(); ++pass) {
            pass_times_[pass].push_back(cost_.passes[pass].milliseconds);
        }
    }

    FrameCost take_cost() {
        cost_.milliseconds = median(times_);
        cost_.processor_milliseconds = median(processor_times_);
        for (std::size_t pass = 0; pass < cost_.passes.size(); ++pass) {
            cost_.passes[pass].milliseconds = median(pass_times_[pass]);
        }
        return std::move(cost_);
    }

private:
    Stage stage_;
    FrameCost cost_;
    std::vector<double> times_;
    std::vector<double> processor_times_;
    std::vector<std::vector<double>> pass_times_;
};

}  // namespace

std::vector<FrameCost> measure_frames(std::span<const Scene> scenes, int frames, bool times_passes) {
    std::deque<TimedStage> stages;
    for (const Scene& scene : scenes) {
        stages.emplace_back(scene, times_passes);
    }
    int played = 0;
    for (const FaceFrame& face : demo_moments(kWarmUpFrames + frames)) {
        for (TimedStage& stage : stages) {
            played < kWarmUpFrames ? stage.warm_up(face) : stage.measure(face);
        }
        ++played;
    }
    std::vector<FrameCost> costs(stages.size());
    std::ranges::transform(stages, costs.begin(), &TimedStage::take_cost);
    return costs;
}

double rounded(double value, int decimals) {
    const double scale = std::pow(10.0, decimals);
    return std::round(value * scale) / scale;
}

}  // namespace floof
