#include <glm/gtc/matrix_transform.hpp>
#include <regex>
#include <set>

#include "core/files.h"
#include "probe.h"
#include "render/host/host_passes.h"
#include "render/skin/appearance_uniforms.h"
#include "render/skin/gpu_surface.h"
#include "render/sprites/sprite_pass.h"
#include "render/strands/strand_uniforms.h"
#include "render/touch/touched_coat.h"
#include "support/folders.h"

namespace floof::test {
namespace {

/// Each member's offset and size.
using Members = std::map<std::string, std::pair<std::size_t, std::size_t>>;

struct Block {
    int binding = 0;
    std::size_t bytes = 0;
    Members members;
};

// clang-format off
#define MEMBER(name) {#name, {offsetof(Struct, name), sizeof(Struct::name)}}
#define PLACE(name) {#name, {offsetof(Struct, place.name), sizeof(int)}}
// clang-format on

std::map<std::string, Block> blocks_in_cpp() {
    std::map<std::string, Block> blocks;
    const std::size_t shell_bytes = sizeof(ShellUniforms);
    blocks["Shell"] = {glsl::SHELL_BLOCK, shell_bytes, {{"shell_block", {0, shell_bytes}}}};
    {
        using Struct = FrameUniforms;
        blocks["Frame"] = {
            glsl::FRAME_BLOCK,
            sizeof(Struct),
            {MEMBER(view_projection), MEMBER(shadow_projection), MEMBER(light_direction), MEMBER(light_colour),
             MEMBER(sky_colour), MEMBER(shadow_strength), MEMBER(ground_colour), MEMBER(shadow_texel), MEMBER(eye),
             MEMBER(focal_pixels), MEMBER(gust_phases), MEMBER(wind_on), MEMBER(half_viewport), MEMBER(avatar_height),
             MEMBER(shadow_depth_range), MEMBER(depth_per_pixel), MEMBER(avatar_distance)}};
    }
    {
        using Struct = SurfaceUniforms;
        blocks["Surface"] = {glsl::SURFACE_BLOCK,
                             sizeof(Struct),
                             {PLACE(first_vertex),        PLACE(first_index),        PLACE(first_neighbour),
                              PLACE(first_wedge),         MEMBER(first_influence),   MEMBER(first_delta),
                              MEMBER(first_joint),        MEMBER(first_shell_index), MEMBER(first_fin),
                              MEMBER(first_triangle_key), MEMBER(first_fin_key),     MEMBER(layers),
                              MEMBER(coarseness),         MEMBER(fins_on),           MEMBER(fin_spacing),
                              MEMBER(has_pattern),        MEMBER(is_coarse),         MEMBER(mask_reach),
                              MEMBER(bare_dye),           MEMBER(is_toon),           MEMBER(is_unlit),
                              MEMBER(shade_shift),        MEMBER(shade_softness),    MEMBER(received_shadow),
                              MEMBER(gi_equalisation)}};
    }
    {
        using Struct = AppearanceUniforms;
        blocks["Appearance"] = {glsl::APPEARANCE_BLOCK,
                                sizeof(Struct),
                                {MEMBER(uv_rows),
                                 MEMBER(uv_offsets),
                                 MEMBER(base_colour),
                                 MEMBER(emissive),
                                 MEMBER(alpha_cutoff),
                                 MEMBER(shade_colour),
                                 MEMBER(is_toon),
                                 MEMBER(rim_colour),
                                 MEMBER(rim_power),
                                 MEMBER(matcap_colour),
                                 MEMBER(rim_lift),
                                 MEMBER(outline_colour),
                                 MEMBER(outline_lighting_mix),
                                 MEMBER(outline_width),
                                 MEMBER(uv_scroll),
                                 MEMBER(uv_rotation),
                                 MEMBER(roughness),
                                 MEMBER(metallic),
                                 MEMBER(unlit),
                                 MEMBER(normal_scale),
                                 MEMBER(occlusion_strength),
                                 MEMBER(rim_lighting_mix),
                                 MEMBER(shade_shift),
                                 MEMBER(shade_softness),
                                 MEMBER(shift_texture_scale),
                                 MEMBER(grade_strength),
                                 MEMBER(received_shadow),
                                 MEMBER(gi_equalisation),
                                 MEMBER(specular),
                                 MEMBER(outline_max_distance)}};
    }
    {
        using Struct = StrandUniforms;
        blocks["Strands"] = {glsl::KIND_BLOCK, sizeof(Struct), {MEMBER(root_colour),
                                                                MEMBER(colour_variation),
                                                                MEMBER(tip_colour),
                                                                MEMBER(alpha),
                                                                MEMBER(lobe_strengths),
                                                                MEMBER(self_shadow),
                                                                MEMBER(drawn_cut),
                                                                MEMBER(width),
                                                                MEMBER(caster_cut),
                                                                MEMBER(taper),
                                                                MEMBER(height),
                                                                MEMBER(displacement),
                                                                MEMBER(comb_scale),
                                                                MEMBER(comb),
                                                                MEMBER(lean),
                                                                MEMBER(gravity),
                                                                MEMBER(grow_tangents),
                                                                MEMBER(undercoat),
                                                                MEMBER(clump),
                                                                MEMBER(clump_width),
                                                                MEMBER(curl),
                                                                MEMBER(curl_turns),
                                                                MEMBER(tousle),
                                                                MEMBER(deviation),
                                                                MEMBER(length_variation),
                                                                MEMBER(guide_lod),
                                                                MEMBER(shadows),
                                                                MEMBER(depth_range),
                                                                MEMBER(longest_shells),
                                                                MEMBER(layer_bias),
                                                                MEMBER(segments),
                                                                MEMBER(pieces),
                                                                MEMBER(drawn),
                                                                MEMBER(first_key),
                                                                PLACE(first_guide),
                                                                PLACE(first_strand),
                                                                PLACE(first_swing),
                                                                PLACE(first_curve),
                                                                PLACE(first_point),
                                                                PLACE(first_root_row),
                                                                PLACE(lobe_layer)}};
    }
    {
        using Struct = ColliderUniforms;
        blocks["Colliders"] = {glsl::KIND_BLOCK,
                               sizeof(Struct),
                               {MEMBER(colliders), MEMBER(obstacles), MEMBER(collider_count), MEMBER(obstacle_count)}};
    }
    {
        using Struct = TouchUniforms;
        blocks["Touches"] = {
            glsl::KIND_BLOCK, sizeof(Struct), {MEMBER(balls), MEMBER(paths), MEMBER(count), MEMBER(seconds)}};
    }
    {
        using Struct = SpriteUniforms;
        blocks["Sprite"] = {
            glsl::KIND_BLOCK,
            sizeof(Struct),
            {MEMBER(base_colour), MEMBER(layer_light), MEMBER(tint), MEMBER(floor_light), MEMBER(root_colour),
             MEMBER(saturation), MEMBER(bleach), MEMBER(shading), MEMBER(drawing_scale)}};
    }
    {
        using Struct = HostUniforms;
        blocks["Host"] = {glsl::KIND_BLOCK,
                          sizeof(Struct),
                          {MEMBER(viewport), MEMBER(depth_plane), MEMBER(y_sign), MEMBER(is_linear)}};
    }
    return blocks;
}

#undef MEMBER
#undef PLACE

/// One of a program's blocks, uniforms or inputs, as the driver reports it.
struct Resource {
    GLuint program;
    GLenum kind;
    GLuint index;

    GLint operator[](GLenum property) const {
        GLint value = 0;
        glGetProgramResourceiv(program, kind, index, 1, &property, 1, nullptr, &value);
        return value;
    }

    /// Without its block's name or an array's brackets.
    std::string name() const {
        std::array<char, 128> text{};
        glGetProgramResourceName(program, kind, index, text.size(), nullptr, text.data());
        const std::string_view member = split(text.data(), '.').back();
        return std::string(member.substr(0, member.find('[')));
    }
};

std::vector<Resource> resources(GLuint program, GLenum kind) {
    GLint count = 0;
    glGetProgramInterfaceiv(program, kind, GL_ACTIVE_RESOURCES, &count);
    std::vector<Resource> all;
    while (std::ssize(all) < count) {
        all.push_back({program, kind, static_cast<GLuint>(all.size())});
    }
    return all;
}

Members members_of(const Resource& block) {
    const std::map<GLint, std::size_t> sizes = {{GL_INT, 4},         {GL_FLOAT, 4},       {GL_FLOAT_VEC2, 8},
                                                {GL_FLOAT_VEC3, 12}, {GL_FLOAT_VEC4, 16}, {GL_FLOAT_MAT4, 64}};
    Members members;
    for (const Resource& uniform : resources(block.program, GL_UNIFORM)) {
        if (uniform[GL_BLOCK_INDEX] == static_cast<GLint>(block.index)) {
            const std::size_t stride = uniform[GL_ARRAY_STRIDE];
            members[uniform.name()] = {uniform[GL_OFFSET],
                                       stride > 0 ? stride * uniform[GL_ARRAY_SIZE] : sizes.at(uniform[GL_TYPE])};
        }
    }
    return members;
}

/// Has renderers build the programs of every kind of fur, and finds them in the context.
class Bindings : public GlTest {
protected:
    Bindings() {
        model_.settings.effects = {.glow = 1, .sticker = true};
        model_.draw(stranded("count=200 show_guides=true", masked(hairy("fins=on glow=1"), speckled_mask(16))));
        const gl::Texture colour("host", GL_RGBA8, glm::ivec2(8));
        const gl::Texture depth("host", GL_DEPTH_COMPONENT24, glm::ivec2(8));
        const gl::Framebuffer host("host", &colour, &depth);
        host.bind();
        model_.renderer.draw_in_host({}, {}, {.projection = glm::perspective(1.0F, 1.0F, 1.0F, 9.0F)});
        for (const char* mode : {"sprite.mode=smooth", "sprite.mode=packed"}) {
            Material fur;
            for (const char* setting : {mode, "sprite.layers=5", "sprite.resolution=64"}) {
                apply_setting(fur, setting);
            }
            picture_.draw(fur);
        }
        for (GLuint id = 1; id <= gl::objects_created(); ++id) {
            if (glIsProgram(id) == GL_TRUE) {
                programs.push_back(id);
            }
        }
    }

    std::vector<GLuint> programs;

private:
    Probe model_{sphere(8), RenderMethod::kFast, 8};
    Probe picture_{load_avatar("red_panda").avatar, RenderMethod::kFast, 8};
};

TEST_F(Bindings, EveryUniformBlockIsLaidOutAsItsStruct) {
    const std::map<std::string, Block> expected = blocks_in_cpp();
    std::set<std::string> seen;
    for (const GLuint program : programs) {
        for (const Resource& block : resources(program, GL_UNIFORM_BLOCK)) {
            ASSERT_TRUE(expected.contains(block.name())) << block.name();
            const Block& wanted = expected.at(block.name());
            EXPECT_EQ(block[GL_BUFFER_BINDING], wanted.binding) << block.name();
            EXPECT_EQ(static_cast<std::size_t>(block[GL_BUFFER_DATA_SIZE]), wanted.bytes) << block.name();
            EXPECT_EQ(members_of(block), wanted.members) << block.name();
            seen.insert(block.name());
        }
    }
    EXPECT_EQ(seen.size(), expected.size());
}

TEST_F(Bindings, NoTwoTexturesOrImagesOfAProgramShareAUnit) {
    std::map<std::string, GLint> unit_of;
    for (const GLuint program : programs) {
        std::set<std::pair<bool, GLint>> taken;
        for (const Resource& uniform : resources(program, GL_UNIFORM)) {
            const GLint type = uniform[GL_TYPE];
            const std::set<GLint> plain_types = {GL_INT,        GL_INT_VEC2,     GL_BOOL,
                                                 GL_FLOAT,      GL_FLOAT_VEC2,   GL_FLOAT_VEC3,
                                                 GL_FLOAT_VEC4, GL_FLOAT_MAT3x2, GL_FLOAT_MAT4};
            if (uniform[GL_BLOCK_INDEX] >= 0 || plain_types.contains(type)) {
                continue;
            }
            const bool is_image = type == GL_IMAGE_BUFFER || type == GL_UNSIGNED_INT_IMAGE_BUFFER;
            GLint& unit = unit_of[uniform.name()];
            glGetUniformiv(program, uniform[GL_LOCATION], &unit);
            EXPECT_TRUE(taken.emplace(is_image, unit).second) << uniform.name();
            EXPECT_LT(unit, is_image ? glsl::IMAGE_UNITS : glsl::TEXTURE_UNITS) << uniform.name();
        }
    }
    EXPECT_EQ(unit_of["shadow_moments"], glsl::SHADOW_UNIT);
    EXPECT_EQ(unit_of["azimuthal_lobes"], glsl::AZIMUTHAL_UNIT);
    EXPECT_EQ(unit_of["out_keys"], glsl::KEYS_IMAGE);
}

TEST(Shaders, NameEveryBindingAndLocation) {
    const std::regex literal(R"((binding|location) *= *\d)");
    int files = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator(source_dir() / "shaders")) {
        if (file.is_regular_file()) {
            EXPECT_FALSE(std::regex_search(read_file(file.path(), 1U << 20U), literal)) << file.path();
            ++files;
        }
    }
    EXPECT_GT(files, 0);
}

}  // namespace
}  // namespace floof::test
