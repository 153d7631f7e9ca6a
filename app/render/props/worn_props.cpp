#include "render/props/worn_props.h"

#include <algorithm>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "core/working_copy.h"
#include "gl/commands.h"
#include "render/props/bindings.h"
#include "render/skin/appearance_uniforms.h"
#include "render/skin/gpu_surface.h"

namespace floof {
namespace {

static_assert(glsl::PROP_FIELD_SIDE == DistanceField::kSide && glsl::PROP_FIELDS_UNIT < glsl::TEXTURE_UNITS);

std::array<glm::vec4, 8> corners_in_scene(const PlacedProp& prop) {
    std::array<glm::vec4, 8> corners{};
    for (unsigned at = 0; at < corners.size(); ++at) {
        const glm::vec3 share(at & 1U, (at >> 1U) & 1U, at >> 2U);
        corners[at] = prop.to_scene * glm::vec4(glm::mix(prop.model->bounds.min, prop.model->bounds.max, share), 1);
    }
    return corners;
}

}  // namespace

WornProps::Upload::Upload(std::shared_ptr<const PropModel> source)
    : model(std::move(source)), vertices("prop", model->vertices), indices("prop indices", model->indices) {
    std::vector<UploadedPicture> pictures(model->images.size());
    TextureUploader uploader(model->images, pictures);
    for (const PropPart& part : model->parts) {
        textures.push_back(uploader.upload(part.appearance));
    }
}

std::size_t WornProps::Upload::bytes() const {
    std::size_t sum = model->vertices.size() * sizeof(PropVertex) + model->field.distances.size() * sizeof(float);
    for (const Image& image : model->images) {
        const glm::ivec2 size = full_size_of(image);
        sum += std::size_t{4} * size.x * size.y;
    }
    return sum;
}

WornProps::WornProps(FurContext& context)
    : context_(context),
      appearance_uniforms_(gl::Buffer::writable("prop appearance", sizeof(AppearanceUniforms))),
      no_shell_uniforms_("no shell", sizeof(ShellUniforms), shell_uniforms({}).data()),
      white_("white", GL_RGBA8, Image{1, 1, {255, 255, 255, 255}}),
      fields_(gl::Buffer("prop fields", sizeof(float)), GL_R32F) {
    context.props = this;
}

FurKind::Swap WornProps::prepare(std::size_t /*surface*/, const CoatOnAvatar& /*coat*/) {
    return [this, program = context_.shaders.request({"props/prop.vert", "props/prop.frag", kHasBaseTexture}),
            flatten = context_.shaders.request({"props/flatten.comp"})] {
        program_ = program;
        flatten_program_ = flatten;
    };
}

float WornProps::simulate(const RenderFrame& frame) {
    const std::vector<Worn> before = std::exchange(worn_, {});
    const Extent& avatar = context_.avatar->shape->extent;
    float reach = 0;
    is_uploading_ = false;
    context_.cache.begin(frame.settings.live ? BakeCache::OnMiss::kStartJob : BakeCache::OnMiss::kWait);
    for (const PlacedProp& prop : frame.settings.props) {
        if (!prop.model || program_ == nullptr || !std::isnormal(glm::determinant(prop.to_scene))) {
            continue;
        }
        std::shared_ptr<const Upload> upload = context_.cache.request<const Upload>(
            prop.model, [model = prop.model](const std::stop_token&) { return model; });
        is_uploading_ = is_uploading_ || !upload;
        const auto old = std::ranges::find(before, prop.id, [](const Worn& each) { return each.placed.id; });
        if (!upload && old != before.end()) {  // It has been fitted again.
            upload = old->upload;
        }
        if (!upload) {
            continue;
        }
        worn_.push_back({{upload->model, prop.to_scene, prop.tint, prop.id}, upload});
        for (const glm::vec4& corner : corners_in_scene(prop)) {
            reach = std::max(reach, glm::distance(glm::vec3(corner), avatar.centre) - avatar.radius);
        }
    }
    if (!std::ranges::equal(before, worn_, {}, &Worn::upload, &Worn::upload) && !worn_.empty()) {
        upload_fields();
    }
    return reach;
}

void WornProps::upload_fields() {
    std::vector<float> distances;
    for (std::size_t at = 0; at < std::min<std::size_t>(worn_.size(), glsl::MOST_PROP_FIELDS); ++at) {
        std::ranges::copy(worn_[at].placed.model->field.distances, std::back_inserter(distances));
    }
    fields_ = {gl::Buffer("prop fields", distances), GL_R32F};
}

void WornProps::bind_clearance(const gl::Program& program) const {
    const int count = std::min(static_cast<int>(worn_.size()), glsl::MOST_PROP_FIELDS);
    for (int at = 0; at < count; ++at) {
        const PlacedProp& prop = worn_[at].placed;
        const DistanceField& field = prop.model->field;
        const glm::mat4 to_cells =
            glm::inverse(glm::scale(glm::translate(prop.to_scene, field.corner), glm::vec3(field.cell)));
        glProgramUniformMatrix4fv(program.id(), glsl::PROP_GRIDS_LOCATION + at, 1, GL_FALSE, &to_cells[0].x);
    }
    glProgramUniform1i(program.id(), glsl::PROP_COUNT_LOCATION, count);
    fields_.bind_for_reading(glsl::PROP_FIELDS_UNIT);
}

void WornProps::pose(const RenderFrame& frame) {
    flattened_.clear();
    for (const GpuSurface& skin : context_.skins) {
        if (!empty() && frame.settings.quality.fur && skin.undercoat_length() > 0) {
            flattened_.add(skin.index(), skin.geometry().vertex_count());
        }
    }
    if (!flattened_.empty()) {
        context_.joined->bind_for_compute();
        bind_clearance(*flatten_program_);
        context_.joined->posed.bind_for_updating(glsl::FLATTENED_POSED_IMAGE);
        flattened_.run(*flatten_program_);
        gl::barrier(kPosedUses);
    }
}

glm::ivec4 WornProps::covered_area(const RenderFrame& frame, const glm::ivec4& area) const {
    const glm::vec2 viewport = frame.target.drawn_size();
    glm::vec2 low(area.x, area.y);
    glm::vec2 high = low + glm::vec2(area.z, area.w);
    for (const Worn& worn : worn_) {
        for (const glm::vec4& corner : corners_in_scene(worn.placed)) {
            const glm::vec4 clip = frame.view_projection * corner;
            const glm::vec2 pixel = (0.5F + 0.5F * glm::vec2(clip) / clip.w) * viewport;
            low = clip.w > 0 ? glm::min(low, glm::max(glm::floor(pixel) - 2.0F, 0.0F)) : glm::vec2(0);
            high = clip.w > 0 ? glm::max(high, glm::min(glm::ceil(pixel) + 2.0F, viewport)) : viewport;
        }
    }
    return {low, high - low};
}

void WornProps::draw(int pass) const {
    if (empty()) {
        return;
    }
    glDisable(GL_CULL_FACE);
    glEnable(GL_DEPTH_TEST);
    program_->use();
    glProgramUniform1i(program_->id(), glsl::PROP_PASS_LOCATION, pass);
    appearance_uniforms_.bind_uniforms(glsl::APPEARANCE_BLOCK);
    no_shell_uniforms_.bind_uniforms(glsl::SHELL_BLOCK);
    for (const auto& [prop, upload] : worn_) {
        glProgramUniformMatrix4fv(program_->id(), glsl::PROP_TO_SCENE_LOCATION, 1, GL_FALSE, &prop.to_scene[0].x);
        vertex_array_.add_vec4s(glsl::PROP_ATTRIBUTE, 3, upload->vertices);
        vertex_array_.set_indices(upload->indices);
        vertex_array_.bind();
        for (std::size_t at = 0; at < prop.model->parts.size(); ++at) {
            const PropPart& part = prop.model->parts[at];
            const AlphaMode mode = part.appearance.alpha_mode;
            if (pass == glsl::PROP_SEE_THROUGH_PASS && mode != AlphaMode::kBlend) {
                continue;
            }
            AppearanceUniforms look = appearance_uniforms(part.appearance, 0);
            look.base_colour *= glm::vec4(part.takes_tint ? glm::convertSRGBToLinear(prop.tint) : glm::vec3(1), 1);
            look.alpha_cutoff = mode == AlphaMode::kBlend ? -1 : mode == AlphaMode::kMask ? look.alpha_cutoff : 0;
            appearance_uniforms_.write(&look, sizeof look);
            const gl::Texture* base = upload->textures[at].in(TextureSlot::kBase);
            (base != nullptr ? *base : white_).bind(glsl::BASE_UNIT);
            const std::size_t offset = part.first_index * sizeof(GLuint);
            glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(part.index_count), GL_UNSIGNED_INT,
                           reinterpret_cast<const void*>(offset));  // NOLINT(performance-no-int-to-ptr)
        }
    }
}

void WornProps::draw_shadows(const RenderFrame& /*frame*/) {
    draw(glsl::PROP_SHADOW_PASS);
}

void WornProps::draw_solid() const {
    draw(glsl::PROP_SOLID_PASS);
}

void WornProps::draw_over_fur(const RenderFrame& /*frame*/) {
    if (empty()) {
        return;
    }
    GLboolean wrote_depth = GL_FALSE;
    glGetBooleanv(GL_DEPTH_WRITEMASK, &wrote_depth);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (context_.skins.empty()) {  // They lie over the whole of a drawing.
        glDepthMask(GL_TRUE);
        glClear(GL_DEPTH_BUFFER_BIT);
        draw_solid();
    }
    glDepthMask(GL_FALSE);
    draw(glsl::PROP_SEE_THROUGH_PASS);
    glDepthMask(wrote_depth);
}

bool WornProps::emits() const {
    return std::ranges::any_of(worn_, [](const Worn& worn) {
        return std::ranges::any_of(worn.placed.model->parts,
                                   [](const PropPart& part) { return part.appearance.emissive != glm::vec3(0); });
    });
}

void WornProps::draw_emission(const RenderFrame& /*frame*/) {
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    draw(glsl::PROP_EMISSION_PASS);
}

std::unique_ptr<FurKind> make_worn_props(FurContext& context) {
    return std::make_unique<WornProps>(context);
}

}  // namespace floof
