#include <algorithm>
#include <optional>

#include "render/draw_sort.h"
#include "render/props/worn_props.h"
#include "render/skin/blended_surfaces.h"
#include "render/skin/surface_poser.h"
#include "render/touch/touched_coat.h"

namespace floof {
namespace {

/// A model's own surfaces. It runs first in each pass, as the other kinds of fur on a model build on it.
class SkinKind final : public FurKind {
public:
    explicit SkinKind(FurContext& context)
        : context_(context), joined_(context.avatar->shape->surfaces.size()), poser_(context), touched_(context) {
        for (std::size_t index = 0; index < context.avatar->shape->surfaces.size(); ++index) {
            surfaces_.emplace_back(context, index);
        }
        context.skins = surfaces_;
        context.joined = &joined_;
        context.touched = &touched_;
        blended_.emplace(surfaces_);
        for (const GpuSurface& surface : surfaces_) {
            if (surface.own_appearance().alpha_mode != AlphaMode::kBlend) {
                opaque_.push_back(&surface);
            }
        }
        std::ranges::stable_sort(opaque_, {}, &GpuSurface::render_queue);
    }

    Swap prepare(std::size_t index, const CoatOnAvatar& coat) override {
        GpuSurface& surface = surfaces_[index];
        const std::optional<SkinCoat> skin = surface.request(coat);
        if (!skin) {
            return nullptr;
        }
        // The bare programs are wanted even under fur, for when the governor turns the fur off.
        return [this, &surface, skin = *skin, bare = surface.request_programs(*skin, 0)] {
            surface.wear(skin, bare);
            context_.sort.trim();
        };
    }

    float simulate(const RenderFrame& frame) override {
        joined_.update();
        for (std::size_t index = 0; index < surfaces_.size(); ++index) {
            surfaces_[index].begin_frame(frame.looks[index]);
        }
        return 0;
    }

    void pose(const RenderFrame& frame) override {
        poser_.pose(frame);
        touched_.press(frame);
    }

    bool casts_shadows() const override { return true; }
    void draw_shadows(const RenderFrame& /*frame*/) override {
        std::ranges::for_each(surfaces_, &GpuSurface::draw_shadow);
    }

    void draw_opaque(const RenderFrame& frame) override {
        if (!samples_ || samples_->size() != frame.target.size()) {
            samples_.emplace(context_.shaders, frame.target.size());
        }
        // The skin's depth costs more to resolve than its colour, and a bare avatar alone does not need it.
        const bool has_fur = frame.settings.quality.fur && std::ranges::any_of(surfaces_, &GpuSurface::has_fur);
        blended_->sort(frame);
        samples_->provide(blended_->needs(frame.settings));
        const WornProps& props = *context_.props;
        const bool with_depth = has_fur || frame.in_host || !props.empty() || frame.touch != nullptr;
        samples_->draw(frame, props.covered_area(frame, covered_area(frame)), with_depth, [&] {
            props.draw_solid();
            for (const GpuSurface* surface : opaque_) {
                surface->draw_skin(SkinPart::kSolid);
            }
            blended_->draw(*samples_);
        });
        frame.timer.end_pass("skin");
    }

    /// Bare see-through parts, such as lashes or glasses, lie over the fur.
    void draw_over_fur(const RenderFrame& /*frame*/) override { samples_->blend_overlay(); }

    bool emits() const override { return std::ranges::any_of(surfaces_, &GpuSurface::emits); }
    void draw_emission(const RenderFrame& /*frame*/) override {
        std::ranges::for_each(opaque_, &GpuSurface::draw_emission);
        // The halo is too soft to show that these are not sorted.
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        glDepthMask(GL_FALSE);
        for (const GpuSurface& surface : surfaces_) {
            if (surface.own_appearance().alpha_mode == AlphaMode::kBlend) {
                surface.draw_emission();
            }
        }
    }

private:
    /// Clearing and resolving the samples costs by the pixel, and most of a picture is empty.
    glm::ivec4 covered_area(const RenderFrame& frame) const {
        const glm::ivec2 viewport = frame.target.drawn_size();
        SkinBounds::Margin margin;
        for (const SurfaceLook& look : frame.looks) {
            const ToonOutline& outline = look.appearance.outline;
            if (outline.screen_width) {
                // Off the middle of a wide view, perspective stretches it.
                margin.in_pixels = std::max(margin.in_pixels, 2 * outline.width * static_cast<float>(viewport.y));
            } else {
                margin.in_scene = std::max(margin.in_scene, outline.width);
            }
        }
        return context_.avatar->shape->bounds.screen_area(frame.joints, frame.pose.morph_weights, frame.view_projection,
                                                          viewport, margin);
    }

    const FurContext& context_;
    JoinedSurfaces joined_;
    SurfacePoser poser_;
    TouchedCoat touched_;
    std::vector<GpuSurface> surfaces_;
    std::vector<const GpuSurface*> opaque_;  ///< By rising queue, which settles ties in depth.
    std::optional<BlendedSurfaces> blended_;
    std::optional<SkinSamples> samples_;
};

}  // namespace

std::unique_ptr<FurKind> make_skin(FurContext& context) {
    return context.avatar->shape->surfaces.empty() ? nullptr : std::make_unique<SkinKind>(context);
}

}  // namespace floof
