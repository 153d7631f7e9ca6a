#include "animation/head_glide.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace floof {
namespace {

constexpr double kLongestGlideSeconds = 0.125;

float turn_toward(float from, float to, float share) {
    return from + share * std::remainder(to - from, 360.0F);
}

}  // namespace

FaceFrame HeadGlide::update(FaceFrame face, double time) {
    if (!face.found || !shown_ || !shown_->found || face.frame < shown_->frame) {
        arrival_ = time;
    } else if (face.frame > shown_->frame) {
        const double interval = (face.time - shown_->time) / static_cast<double>(face.frame - shown_->frame);
        arrival_ = shown_at_ + std::min(interval, kLongestGlideSeconds);
    }
    if (shown_ && time < arrival_) {
        const auto share = static_cast<float>((time - shown_at_) / (arrival_ - shown_at_));
        const HeadAngles& from = shown_->head;
        face.head = {turn_toward(from.yaw, face.head.yaw, share), turn_toward(from.pitch, face.head.pitch, share),
                     turn_toward(from.roll, face.head.roll, share)};
        if (face.position && shown_->position) {
            face.position = glm::mix(*shown_->position, *face.position, share);
        }
    }
    shown_ = face;
    shown_at_ = time;
    return face;
}

}  // namespace floof
