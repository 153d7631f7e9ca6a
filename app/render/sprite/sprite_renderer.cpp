#include "render/sprite/sprite_renderer.h"

#include "avatar/surface_look.h"
#include "fur/sprite/baker.h"
#include "fur/sprite/face_picker.h"
#include "material/sprite_look.h"
#include "render/sprite/sprite_pass.h"

namespace floof {
namespace {

/// Some of the card's triangles. Most of a card is clear, and need not be drawn.
struct Cells {
    Cells(const std::vector<std::uint32_t>& card_indices, const Bytes& wanted) {
        constexpr std::size_t kIndicesPerCell = 6;
        std::vector<std::uint32_t> kept;
        for (std::size_t index = 0; index < card_indices.size(); ++index) {
            if (wanted[index / kIndicesPerCell] != 0) {
                kept.push_back(card_indices[index]);
            }
        }
        indices = gl::Buffer("card cells", kept);
        count = kept.size();
    }

    gl::Buffer indices;
    std::size_t count = 0;
};

/// Marks the cells that hold, or nearly touch, a texel for which `has(x, y)`.
template <typename Has>
void mark_cells(glm::ivec2 size, const Has& has, Bytes& cells) {
    const glm::vec2 scale = glm::vec2(cells.size) / glm::vec2(size);
    const glm::vec2 slack = glm::max(scale / 2.0F, 0.25F);  // For filtering.
    for (int y = 0; y < cells.size.y; ++y) {
        for (int x = 0; x < cells.size.x; ++x) {
            const glm::ivec2 from = glm::max((glm::vec2(x, y) - slack) / scale, 0.0F);
            const glm::ivec2 to = glm::min(glm::ivec2((glm::vec2(x, y) + 1.0F + slack) / scale), size - 1);
            for (int row = from.y; row <= to.y && cells(x, y) == 0; ++row) {
                for (int column = from.x; column <= to.x && cells(x, y) == 0; ++column) {
                    cells(x, y) = has(column, row) ? 1 : 0;
                }
            }
        }
    }
}

Bytes drawn_cells(const Avatar& avatar) {
    Bytes cells(avatar.drawing->grid - 1);
    for (const Image& image : avatar.images) {
        mark_cells({image.width, image.height}, [&](int x, int y) { return image.pixel(x, y)[3] > 0; }, cells);
    }
    return cells;
}

}  // namespace

struct SpriteRenderer::State {
    State(const Avatar& avatar, std::uint32_t seed)
        : card_indices(avatar.mesh.indices),
          drawn(drawn_cells(avatar)),
          all_cells(card_indices, Bytes(drawn.size, 1)),
          bare_cells(card_indices, drawn),
          picker(avatar),
          motion(avatar),
          pass(avatar.mesh.vertices.size()),
          recipe{.seed = seed},
          baker(avatar) {}

    void take(const SpriteBaker::Bakes& bakes) {
        fur.clear();
        Bytes cells = drawn;
        for (const SpriteBake& bake : bakes) {
            fur.emplace_back(bake);
            mark_cells(bake.reach.size, bake.reach, cells);
        }
        furred_cells.emplace(card_indices, cells);
    }

    std::vector<std::uint32_t> card_indices;
    Bytes drawn;
    Cells all_cells;
    Cells bare_cells;
    std::optional<Cells> furred_cells;
    std::vector<gl::Texture> faces;
    std::vector<SpriteTextures> fur;

    FacePicker picker;
    CardMotion motion;
    SpritePass pass;
    SpriteParams params;
    SurfaceLook look;
    SpriteRecipe recipe;
    SpriteBaker baker;
    bool has_drawn = false;
};

SpriteRenderer::SpriteRenderer(const Avatar& avatar, std::uint32_t seed)
    : state_(std::make_unique<State>(avatar, seed)) {
    for (const Image& image : avatar.images) {
        state_->faces.emplace_back("drawing", GL_SRGB8_ALPHA8, image)
            .set_filter(GL_LINEAR_MIPMAP_LINEAR, avatar.drawing->pixel_art ? GL_NEAREST : GL_LINEAR);
    }
}

SpriteRenderer::~SpriteRenderer() = default;

void SpriteRenderer::set_material(const Material& material) {
    state_->params = resolved_sprite(material);
    state_->recipe.params = baked_part(state_->params);
    state_->recipe.region = find_map(material, "sprite.region");
}

void SpriteRenderer::set_groom(std::shared_ptr<const SurfaceGroom> groom) {
    state_->recipe.groom = std::move(groom);
}

void SpriteRenderer::set_look(const SurfaceLook& look) {
    state_->look = look;
}

void SpriteRenderer::draw(const Pose& pose, const FrameSettings& settings) {
    State& state = *state_;
    const bool enabled = state.params.enabled && state.params.length > 0;
    const bool wait = !std::exchange(state.has_drawn, true) || !settings.live;
    if (const auto bakes = enabled ? state.baker.update(state.recipe, wait) : std::nullopt) {
        state.take(*bakes);
    }
    const float fringe = state.look.fur_length * (1 + 0.4F * state.look.bristle);
    const std::vector<CardVertex>& vertices = state.motion.advance(pose, state.params, settings.time, fringe);
    const std::size_t face = state.picker.pick(pose.morph_weights);
    if (state.look.hidden) {
        return;
    }
    const bool furred = enabled && settings.quality.fur && !state.fur.empty();
    const Cells& cells = !furred ? state.bare_cells : fringe > 1 ? state.all_cells : state.furred_cells.value();
    state.pass.draw({vertices, cells.indices, cells.count, state.faces[face],
                     furred ? &state.fur[state.baker.bake_of(face)] : nullptr, state.params,
                     state.look.appearance.base_colour});
}

}  // namespace floof
