#include "render/coat_changes.h"

#include <algorithm>
#include <utility>

namespace floof {

using OnMiss = BakeCache::OnMiss;

namespace {

EffectSwitches effects_needed(const CoatChanges::Subject& subject) {
    const auto glows = [](const auto& coat) { return coat->material.shell && coat->material.shell->glow > 0; };
    return {subject.effects.glow && (subject.skin_emits || std::ranges::any_of(subject.coats, glows)),
            subject.effects.sticker};
}

}  // namespace

CoatChanges::CoatChanges(std::span<const std::unique_ptr<FurKind>> kinds, FurContext& context, EffectPasses& effects,
                         Subject first, WarmUp warm_up)
    : kinds_(kinds),
      context_(context),
      effects_(effects),
      warm_up_(std::move(warm_up)),
      spaced_on_(context.avatar->shape),
      worn_{first.version, Coats(first.coats.size())},
      wanted_(std::move(first)),
      asked_effects_(wanted_.effects, wanted_.skin_emits) {
    update(/*live=*/false);
}

const Coat& CoatChanges::wanted(std::size_t surface) const {
    return *wanted_.coats.at(surface);
}

void CoatChanges::want(std::size_t surface, Coat coat) {
    const auto is_same = [&](const Coat& other) {
        return coat.groom == other.groom && same_coat(coat.material, other.material);
    };
    if (!is_same(wanted(surface))) {
        wanted_.coats[surface] =
            is_same(worn(surface)) ? worn_.coats[surface] : std::make_shared<const Coat>(std::move(coat));
    }
}

void CoatChanges::want(std::shared_ptr<const AvatarVersion> version) {
    wanted_.version = std::move(version);
    wanted_.respaced = false;
    if (building_) {
        building_->respaced = false;  // That shape is out of date, and the new one should not wait for its hairs.
    }
}

void CoatChanges::want(EffectSwitches effects, bool skin_emits) {
    const std::pair asked(effects, effects.glow && (skin_emits || asked_effects_.second));
    if (std::exchange(asked_effects_, asked) != asked) {
        std::tie(wanted_.effects, wanted_.skin_emits) = asked;
    }
}

void CoatChanges::prepare(std::size_t surface, const Material& material) {
    constexpr std::size_t kMostQueued = 256;  // A caller that follows a slider would queue faster than jobs finish.
    const auto is_same = [&](const auto& other) { return other.first == surface && same_coat(other.second, material); };
    if (!same_coat(material, wanted(surface).material) && std::ranges::none_of(ahead_, is_same)) {
        ahead_.emplace_back(surface, material);
    }
    if (ahead_.size() > kMostQueued) {
        ahead_.pop_front();
    }
}

std::optional<std::string> CoatChanges::take_failure() {
    return std::exchange(failure_, std::nullopt);
}

/// True if all that the subject needs is ready.
bool CoatChanges::request(const Subject& subject, OnMiss on_miss, std::vector<FurKind::Swap>& swaps) {
    BakeCache& cache = context_.cache;
    cache.begin(on_miss);
    context_.shaders.take_requested();
    requested_surface_.reset();
    const std::shared_ptr<const GpuAvatar> avatar = subject.version == worn_.version
                                                        ? context_.avatar
                                                        : GpuAvatar::request(cache, subject.version, context_.avatar);
    if (!avatar) {
        return false;
    }
    const std::shared_ptr<const AvatarShape> spaced_on = subject.respaced ? avatar->shape : spaced_on_;
    swaps.emplace_back([this, avatar, spaced_on] {
        if (avatar->shape != context_.avatar->shape || spaced_on != spaced_on_) {
            context_.cache.drop_idle();  // Most of it was made for a shape that will not come back.
        }
        context_.avatar = avatar;
        spaced_on_ = spaced_on;
    });
    const EffectSwitches effects = effects_needed(subject);
    swaps.push_back(effects_.prepare(effects));
    const bool all_change =
        avatar != context_.avatar || spaced_on != spaced_on_ || effects.glow != effects_.ready().glow;
    for (std::size_t surface = 0; surface < subject.coats.size(); ++surface) {
        const bool is_new = subject.coats[surface] != worn_.coats[surface];
        if (is_new || all_change) {
            requested_surface_ = is_new ? std::optional(surface) : std::nullopt;
            const CoatOnAvatar coat{*subject.coats[surface], avatar, spaced_on, effects.glow};
            for (const std::unique_ptr<FurKind>& kind : kinds_) {
                swaps.push_back(kind->prepare(surface, coat));
            }
        }
    }
    ShaderLibrary::Programs cold = context_.shaders.take_requested();
    std::erase_if(cold, [&](const gl::Program* program) { return warm_programs_.contains(program); });
    if (!cache.missed() && !cold.empty() && on_miss != OnMiss::kWait) {
        warm_up_(subject, cold);
    }
    if (cache.missed()) {
        return false;
    }
    warm_programs_.merge(cold);
    return true;
}

bool CoatChanges::try_to_wear(const Subject& subject, OnMiss on_miss) {
    std::vector<FurKind::Swap> swaps;
    if (!request(subject, on_miss, swaps)) {
        return false;
    }
    for (const FurKind::Swap& swap : swaps) {
        swap();
    }
    worn_ = subject;
    return true;
}

void CoatChanges::update(bool live) {
    if (live) {
        update_live();
    } else {
        building_.reset();
        if (pending()) {
            try_to_wear(wanted_, OnMiss::kWait);
        }
    }
    context_.cache.trim();
}

/// Gives up on the one coat, or else the avatar and the effects, that has failed, or it would hold back every later
/// change. False if it is no longer wanted, and so is nobody's failure.
bool CoatChanges::give_up(const Subject& subject) {
    if (const std::optional<std::size_t> surface = requested_surface_) {
        if (wanted_.coats[*surface] != subject.coats[*surface]) {
            return false;
        }
        wanted_.coats[*surface] = worn_.coats[*surface];
        return true;
    }
    if (wanted_.version != subject.version) {
        return false;
    }
    Coats coats = std::move(wanted_.coats);
    if (effects_needed({.coats = coats, .effects = worn_.effects, .skin_emits = worn_.skin_emits}) !=
        effects_.ready()) {
        coats = worn_.coats;  // It is for one of them that the glow was needed.
    }
    wanted_ = worn_;
    wanted_.coats = std::move(coats);
    return true;
}

/// True if it is done with this subject: it is on, or a part of it has failed.
bool CoatChanges::settle(const Subject& subject, OnMiss on_miss) {
    try {
        return try_to_wear(subject, on_miss);
    } catch (const std::exception& error) {
        if (give_up(subject)) {
            failure_ = error.what();
        }
        return true;
    }
}

void CoatChanges::update_live() {
    context_.cache.collect();
    // Going back to a coat that is still in the cache does not wait for the jobs.
    if (building_ &&
        ((*building_ != wanted_ && settle(wanted_, OnMiss::kNothing)) || settle(*building_, OnMiss::kStartJob))) {
        building_.reset();
    }
    if (!building_ && pending() && !settle(wanted_, OnMiss::kStartJob)) {
        building_ = wanted_;
    }
    if (!pending() && preparing()) {
        prepare_ahead();
    }
}

void CoatChanges::prepare_ahead() {
    const auto& [surface, material] = ahead_.front();
    Subject subject = worn_;
    subject.coats[surface] = std::make_shared<const Coat>(Coat{material, worn(surface).groom});
    try {
        if (std::vector<FurKind::Swap> unused; request(subject, OnMiss::kStartJob, unused)) {
            ahead_.pop_front();
        }
    } catch (const std::exception&) {
        ahead_.pop_front();  // It will fail again, and be reported, if it is ever wanted.
    }
}

}  // namespace floof
