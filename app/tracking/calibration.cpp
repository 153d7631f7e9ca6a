#include "tracking/calibration.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "tracking/head_angles.h"

namespace floof {
namespace {

constexpr float kAutomaticSeconds = 10;
constexpr float kRequestedSeconds = 1.5F;

/// Raw weights this near to rest are noise.
constexpr float kDeadZone = 0.02F;

/// Raw weights of one kind of shape, as the shape network gives them.
struct ShapeRange {
    std::string_view prefix;
    float highest_rest;  ///< More than this is an expression, however long it is held.
    float peak;
    float least_span;  ///< From rest to peak: it bounds the gain, and so the noise.
};

constexpr ShapeRange kRanges[] = {
    {"eyeBlink", 0.3F, 0.55F, 0.25F}, {"eyeLook", 0.3F, 0.85F, 0.6F},    {"eyeSquint", 0.55F, 0.9F, 0.5F},
    {"eyeWide", 0.1F, 0.5F, 0.4F},    {"browDown", 0.45F, 0.7F, 0.45F},  {"brow", 0.35F, 0.8F, 0.5F},
    {"jawOpen", 0.06F, 0.55F, 0.45F}, {"mouthSmile", 0.15F, 0.8F, 0.6F}, {"mouthFunnel", 0.05F, 0.6F, 0.5F},
    {"", 0.2F, 1.0F, 0.7F},
};

const ShapeRange& range_of(std::size_t shape) {
    return *std::ranges::find_if(kRanges,
                                 [&](const auto& range) { return kShapeNames[shape].starts_with(range.prefix); });
}

template <typename Value>
float quantile(const std::vector<FaceFrame>& faces, float share, const Value& value) {
    std::vector<float> values(faces.size());
    std::ranges::transform(faces, values.begin(), value);
    const auto nth = values.begin() + std::lround(share * static_cast<float>(values.size() - 1));
    std::ranges::nth_element(values, nth);
    return *nth;
}

}  // namespace

Calibration default_calibration() {
    Calibration calibration;
    for (std::size_t shape = 0; shape < kShapeCount; ++shape) {
        calibration.peak.values[shape] = range_of(shape).peak;
    }
    return calibration;
}

FaceFrame apply_calibration(const Calibration& calibration, FaceFrame face) {
    face.head = to_head_angles(glm::transpose(to_rotation(calibration.head)) * to_rotation(face.head));
    if (face.position) {
        *face.position -= calibration.position;
    }
    for (std::size_t shape = 0; shape < kShapeCount; ++shape) {
        const float zero = calibration.rest.values[shape] + kDeadZone;
        const float span = std::max(calibration.peak.values[shape] - zero, range_of(shape).least_span);
        face.shapes.values[shape] = std::clamp((face.shapes.values[shape] - zero) / span, 0.0F, 1.0F);
    }
    return face;
}

Calibrator::Calibrator(const std::optional<Calibration>& known)
    : calibration_(known.value_or(default_calibration())), mode_(known ? Mode::kSettled : Mode::kAutomatic) {}

void Calibrator::start() {
    mode_ = Mode::kRequested;
    samples_.clear();
    sampled_seconds_ = 0;
}

std::optional<float> Calibrator::progress() const {
    return mode_ == Mode::kRequested ? std::optional(sampled_seconds_ / kRequestedSeconds) : std::nullopt;
}

void Calibrator::observe(const FaceFrame& face, float seconds) {
    learn_blinks(face);
    if (mode_ == Mode::kSettled) {
        return;
    }
    samples_.push_back({.head = face.head, .position = face.position, .shapes = face.shapes});
    sampled_seconds_ += seconds;
    const bool done = sampled_seconds_ >= (mode_ == Mode::kRequested ? kRequestedSeconds : kAutomaticSeconds);
    if (done || mode_ == Mode::kAutomatic) {
        learn_neutral();
    }
    if (done) {
        mode_ = Mode::kSettled;
        samples_ = {};
    }
}

void Calibrator::learn_neutral() {
    const bool requested = mode_ == Mode::kRequested;
    for (float HeadAngles::* angle : {&HeadAngles::yaw, &HeadAngles::pitch, &HeadAngles::roll}) {
        const float median = quantile(samples_, 0.5F, [&](const FaceFrame& face) { return face.head.*angle; });
        calibration_.head.*angle = requested ? median : std::clamp(median, -10.0F, 10.0F);
    }
    for (int axis = 0; axis < 3; ++axis) {
        calibration_.position[axis] =
            quantile(samples_, 0.5F, [&](const FaceFrame& face) { return face.position.value_or(glm::vec3(0))[axis]; });
    }
    for (std::size_t shape = 0; shape < kShapeCount; ++shape) {
        const float rest = quantile(samples_, requested ? 0.5F : 0.3F,
                                    [&](const FaceFrame& face) { return face.shapes.values[shape]; });
        calibration_.rest.values[shape] = requested ? rest : std::min(rest, range_of(shape).highest_rest);
    }
}

void Calibrator::learn_blinks(const FaceFrame&) {}

}  // namespace floof
