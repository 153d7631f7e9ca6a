#include "fur/grooming/canvas.h"

#include <utility>

#include "fur/groom_export.h"
#include "fur/grooming/layout.h"

namespace floof {

Canvas::Canvas(std::shared_ptr<const Avatar> avatar)
    : avatar_(std::move(avatar)), skin_(*avatar_), prepared_(avatar_->surfaces.size()) {}

const TexelMap& Canvas::prepare_mask(std::size_t surface, SurfaceGroom& groom) {
    Prepared& prepared = prepared_[surface];
    if (!groom.mask) {
        if (!prepared.plain.mask) {
            add_mask(skin_, surface, prepared.plain);
        }
        groom.mask = prepared.plain.mask;
        groom.layout = prepared.plain.layout;
    }
    const glm::ivec2 side(groom.mask->width, groom.mask->height);
    if (!prepared.texels || prepared.layout != groom.layout || prepared.side != side) {
        prepared.layout = groom.layout;
        prepared.side = side;
        prepared.texels.emplace(groom.layout->corners, side);
    }
    return *prepared.texels;
}

GroomDraft::GroomDraft(Canvas& canvas, std::vector<Material> materials, Grooms grooms)
    : canvas_(canvas), materials_(std::move(materials)), shared_(std::move(grooms)), working_(materials_.size()) {
    shared_.resize(materials_.size());
    for (std::size_t surface = 0; surface < shared_.size(); ++surface) {
        if (shared_[surface]) {
            working_[surface].groom = *shared_[surface];
        }
    }
}

std::vector<GroomPoint>& GroomDraft::points(std::size_t surface) {
    Working& working = working_[surface];
    working.touched = true;
    if (working.groom.points.empty()) {
        working.groom.points = skin().points_of(surface, materials_[surface], nullptr);
    }
    return working.groom.points;
}

Image& GroomDraft::mask(std::size_t surface) {
    Working& working = working_[surface];
    working.touched = true;
    if (working.texels == nullptr) {
        working.texels = &canvas_.prepare_mask(surface, working.groom);
        working.mask = *working.groom.mask;
    }
    return working.mask;
}

std::span<const Texel> GroomDraft::texels(std::size_t surface, std::uint32_t triangle) {
    mask(surface);
    return working_[surface].texels->of(triangle - skin().avatar.surfaces[surface].first_index / 3);
}

void GroomDraft::absorb_preset_mask(std::size_t surface) {
    Working& working = working_[surface];
    if (materials_[surface].mask && !working.groom.replaces_preset_mask) {
        working.groom.mask = std::make_shared<const Image>(mask(surface));
        const auto both = export_groom(skin().avatar, surface, materials_[surface], &working.groom).mask;
        const glm::ivec2 size = glm::min(glm::ivec2(both->width, both->height), kLargestPaintedMask);
        working.groom.mask = std::make_shared<const Image>(resized(*both, size));
        working.groom.replaces_preset_mask = true;
        working.texels = nullptr;
    }
}

const Grooms& GroomDraft::share() {
    for (std::size_t surface = 0; surface < shared_.size(); ++surface) {
        Working& working = working_[surface];
        if (!std::exchange(working.touched, false)) {
            continue;
        }
        SurfaceGroom& groom = working.groom;
        if (working.texels != nullptr && working.mask != *groom.mask) {
            groom.mask = std::make_shared<const Image>(working.mask);
        }
        if (!shared_[surface] || shared_[surface]->mask != groom.mask || shared_[surface]->points != groom.points) {
            shared_[surface] = std::make_shared<const SurfaceGroom>(groom);
        }
    }
    return shared_;
}

}  // namespace floof
