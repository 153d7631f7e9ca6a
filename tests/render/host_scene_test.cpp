#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "gl/state_scope.h"
#include "probe.h"
#include "support/errors.h"
#include "support/host_gl_state.h"

namespace floof::test {
namespace {

/// One way for a host to set up its framebuffer and its camera.
struct HostSetUp {
    std::string name;
    GLenum depth_format = GL_DEPTH24_STENCIL8;
    int samples = 0;
    GLenum clip_origin = GL_LOWER_LEFT;
    GLenum clip_depth = GL_NEGATIVE_ONE_TO_ONE;
    glm::dvec2 depth_range{0, 1};
    glm::mat4 projection = glm::perspective(glm::radians(front_camera().fov_degrees), 1.0F, 1.0F, 100.0F);
    glm::mat4 model{1};
    float resolution = 1;
};

/// A furred ball of radius 0.5, in a host's blue scene. The viewport spans about -1 to 1, away from the buffer's
/// corner.
class HostScene : public GlTest, public testing::WithParamInterface<HostSetUp> {
protected:
    static constexpr int kSide = 64;
    static constexpr glm::ivec2 kCorner{5, 9};
    static constexpr glm::vec4 kBlue{0, 0, 1, 1};

    HostScene() { probe.renderer.set_material(0, plain("tint=#ff0000 tip_fade=1 specular=0")); }

    void start(const HostSetUp& host, GLenum colour_format = GL_RGBA8) {
        set_up = host;
        view = {glm::lookAt(front_camera().eye, glm::vec3(0), glm::vec3(0, 1, 0)) * host.model, host.projection};
        probe.settings.quality.resolution = host.resolution;
        single_ = make_framebuffer(colour_format, 0);
        drawn_ = make_framebuffer(colour_format, host.samples);
        glBindFramebuffer(GL_FRAMEBUFFER, drawn_);
        glViewport(kCorner.x, kCorner.y, kSide, kSide);
        glClipControl(host.clip_origin, host.clip_depth);
        glDepthRange(host.depth_range.x, host.depth_range.y);
        glClearBufferfv(GL_COLOR, 0, &kBlue.r);
        put_wall(-80);
    }

    /// Where the host's own pipeline would put a point of the avatar's scene: a pixel and a depth.
    glm::vec3 window(const glm::vec3& point) const {
        const glm::vec4 clip = view.projection * view.view * glm::vec4(point, 1);
        const glm::vec3 ndc = glm::vec3(clip) / clip.w * glm::vec3(1, set_up.clip_origin == GL_UPPER_LEFT ? -1 : 1, 1);
        const float depth = set_up.clip_depth == GL_ZERO_TO_ONE ? ndc.z : (ndc.z + 1) / 2;
        return {glm::vec2(kCorner) + (glm::vec2(ndc) + 1.0F) * (kSide / 2.0F),
                std::lerp(set_up.depth_range.x, set_up.depth_range.y, depth)};
    }

    /// Fills the depth buffer as a wall at `z` would: all of it, or a few pixels around a point.
    void put_wall(float z, std::optional<glm::vec2> around = std::nullopt) const {
        const glm::vec3 place = window({around.value_or(glm::vec2(0)), z});
        if (around) {
            glEnable(GL_SCISSOR_TEST);
            glScissor(static_cast<int>(place.x) - 3, static_cast<int>(place.y) - 3, 7, 7);
        }
        glClearBufferfv(GL_DEPTH, 0, &place.z);
        glDisable(GL_SCISSOR_TEST);
    }

    void draw() { probe.renderer.draw_in_host(probe.pose, probe.settings, view); }

    glm::vec4 read(GLenum format, const glm::vec3& point) const {
        const glm::ivec2 pixel = window(point);
        const GLbitfield buffer = format == GL_RGBA ? GL_COLOR_BUFFER_BIT : GL_DEPTH_BUFFER_BIT;
        glBlitNamedFramebuffer(drawn_, single_, 0, 0, 2 * kSide, 2 * kSide, 0, 0, 2 * kSide, 2 * kSide, buffer,
                               GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, single_);
        glm::vec4 value(0);
        glReadPixels(pixel.x, pixel.y, 1, 1, format, GL_FLOAT, &value.x);
        return value;
    }

    glm::vec4 colour_at(const glm::vec3& point) const { return read(GL_RGBA, point); }

    /// The depth buffer's value where a point shows, as a z in the scene.
    float z_at(const glm::vec3& point) const {
        const float depth = read(GL_DEPTH_COMPONENT, point).x;
        const float front = window({0, 0, 1}).z;
        const float back = window({0, 0, -1}).z;
        // Depth is linear in 1 / w.
        const auto w_at = [&](float z) { return (view.projection * view.view * glm::vec4(0, 0, z, 1)).w; };
        const float w = 1 / std::lerp(1 / w_at(1), 1 / w_at(-1), (depth - front) / (back - front));
        return std::lerp(1.0F, -1.0F, (w - w_at(1)) / (w_at(-1) - w_at(1)));
    }

    Probe probe{sphere(), RenderMethod::kFast, kSide};
    HostSetUp set_up;
    HostView view;

private:
    /// The context frees it.
    GLuint make_framebuffer(GLenum colour_format, int samples) const {
        GLuint framebuffer = 0;
        glCreateFramebuffers(1, &framebuffer);
        for (const auto& [attachment, format] : {std::pair<GLenum, GLenum>(GL_COLOR_ATTACHMENT0, colour_format),
                                                 {GL_DEPTH_ATTACHMENT, set_up.depth_format}}) {
            if (format != GL_NONE) {
                GLuint buffer = 0;
                glCreateRenderbuffers(1, &buffer);
                glNamedRenderbufferStorageMultisample(buffer, samples, format, 2 * kSide, 2 * kSide);
                glNamedFramebufferRenderbuffer(framebuffer, attachment, GL_RENDERBUFFER, buffer);
            }
        }
        return framebuffer;
    }

    GLuint drawn_ = 0;
    GLuint single_ = 0;
};

TEST_F(HostScene, GetsEffectsRoundOnlyWhatItLeavesInViewAndNoDepthFromThem) {
    start({});
    probe.renderer.set_material(0, plain("length=0.05 layers=4 tint=#ff0000 glow=2"));
    probe.settings.effects = {.glow = 1, .glow_size = 15, .sticker = true, .sticker_width = 6};
    const glm::vec3 beside(0.64F, 0, 0);
    put_wall(2);
    draw();
    EXPECT_EQ(colour_at(beside), kBlue);
    put_wall(-0.75F);
    draw();
    EXPECT_GT(colour_at(beside).r, 0.05F);
    EXPECT_NEAR(z_at(beside), -0.75, 0.01);
}

TEST_P(HostScene, AndTheAvatarHideEachOther) {
    start(GetParam());
    const glm::vec3 centre(0.1F, 0.2F, 0);
    probe.pose.nodes[0].translation = centre;
    const glm::vec3 hidden = centre + glm::vec3(0, 0.3F, 0.8F);
    const glm::vec3 in_front = centre + glm::vec3(0, -0.3F, 0.4F);
    const glm::vec3 bare_wall = centre + glm::vec3(-0.6F, -0.8F, 0);
    put_wall(-0.75F);
    put_wall(hidden.z, hidden);
    draw();

    EXPECT_EQ(colour_at(hidden), kBlue);
    EXPECT_NEAR(z_at(hidden), hidden.z, 0.01);
    EXPECT_EQ(colour_at(bare_wall), kBlue);
    EXPECT_NEAR(z_at(bare_wall), -0.75, 0.01);
    EXPECT_GT(colour_at(in_front).r, 0.3);
    EXPECT_LT(colour_at(in_front).b, 0.05);
    EXPECT_NEAR(z_at(in_front), in_front.z, 0.04);

    // Beyond the skin's outline the coat thins out over the wall. Where it is dense it writes its own depth.
    int blended = 0;
    for (int step = 0; step < 10; ++step) {
        const glm::vec4 colour = colour_at(centre + glm::vec3(-0.53F - 0.02F * static_cast<float>(step), 0, 0));
        blended += colour.r > 0.05 && colour.b > 0.05 ? 1 : 0;
        EXPECT_NEAR(colour.a, 1, 0.01);
    }
    EXPECT_GT(blended, 0);
    EXPECT_GT(z_at(centre + glm::vec3(-0.55F, 0, 0)), 0.05);
}

glm::mat4 reversed_without_far_plane() {
    glm::mat4 projection = HostSetUp{}.projection;
    projection[2][2] = 0;
    projection[3][2] = 0.1F;
    return projection;
}

INSTANTIATE_TEST_SUITE_P(
    , HostScene,
    testing::Values(HostSetUp{.name = "Usual"}, HostSetUp{.name = "Depth16", .depth_format = GL_DEPTH_COMPONENT16},
                    HostSetUp{.name = "Multisampled", .depth_format = GL_DEPTH_COMPONENT24, .samples = 4},
                    HostSetUp{.name = "ReversedDepth",
                              .depth_format = GL_DEPTH_COMPONENT32F,
                              .clip_depth = GL_ZERO_TO_ONE,
                              .projection = reversed_without_far_plane()},
                    HostSetUp{.name = "UpsideDown",
                              .depth_format = GL_DEPTH32F_STENCIL8,
                              .clip_origin = GL_UPPER_LEFT,
                              .depth_range = {0.2, 0.9}},
                    HostSetUp{.name = "OffCentre",
                              .projection = glm::frustum(-0.08F, 0.12F, -0.09F, 0.11F, 1.0F, 100.0F)},
                    HostSetUp{.name = "MirroredAndScaled", .model = glm::scale(glm::mat4(1), {-0.9F, 0.9F, 0.9F})},
                    HostSetUp{.name = "DrawnSmall", .resolution = 0.75F}),
    [](const testing::TestParamInfo<HostSetUp>& test) { return test.param.name; });

using HostPictures = HostScene;

TEST_F(HostPictures, MatchTheRenderersOwnInEachEncoding) {
    const Image own = probe.draw();
    const std::uint8_t* pixel = own.pixel(kSide / 2, kSide / 2 - 1);
    const float red = static_cast<float>(pixel[0]) / 255;
    const glm::vec3 middle(0.01F, 0.01F, 0);

    start({});
    draw();
    EXPECT_NEAR(colour_at(middle).r, red, 0.01);
    EXPECT_LT(mean_change(probe.draw(), own), 0.01);

    start({}, GL_RGBA16F);
    view.linear = true;
    draw();
    EXPECT_NEAR(colour_at(middle).r, glm::convertSRGBToLinear(glm::vec3(red)).r, 0.01);

    start({}, GL_SRGB8_ALPHA8);
    view.linear = true;
    glEnable(GL_FRAMEBUFFER_SRGB);
    draw();
    glDisable(GL_FRAMEBUFFER_SRGB);
    EXPECT_NEAR(colour_at(middle).r, red, 0.01);
}

TEST_F(HostPictures, NeedNoDepthBufferAndIgnoreTheHostsOtherState) {
    start({.depth_format = GL_NONE});
    draw();
    const glm::vec4 clean = colour_at({0, 0, 0});
    EXPECT_GT(clean.r, 0.3);

    start({.depth_format = GL_NONE});
    const HostGlState host;
    glViewport(kCorner.x, kCorner.y, kSide, kSide);
    glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    const auto before = HostGlState::read();
    draw();
    EXPECT_EQ(HostGlState::read(), before);
    const gl::StateScope scope;
    EXPECT_EQ(colour_at({0, 0, 0}), clean);
}

TEST_F(HostPictures, OfStrandsAreHiddenTooAndASteadyFrameMakesNothing) {
    Material strands;
    for (const char* setting :
         {"strands.count=3000", "strands.height=0.4", "strands.gravity=0", "strands.width=0.03"}) {
        apply_setting(strands, setting);
    }
    probe.renderer.set_material(0, strands);
    start({});
    put_wall(1.5F, glm::vec2(0.6F, 0));
    draw();
    EXPECT_EQ(colour_at({0.6F, 0, 1.5F}), kBlue);
    EXPECT_GT(colour_at({-0.6F, 0, 0}).r, 0.1);
    EXPECT_NEAR(z_at({-0.6F, 0, 0}), 0, 0.01);

    const std::uint64_t made = gl::objects_created();
    draw();
    EXPECT_EQ(gl::objects_created(), made);
}

TEST_F(HostPictures, CannotBeDrawnWithoutAFramebufferOrAPerspective) {
    GLuint empty = 0;
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) {  // WGL's contexts have a window.
        glGenFramebuffers(1, &empty);
        glBindFramebuffer(GL_FRAMEBUFFER, empty);
    }
    EXPECT_TRUE(fails_with([&] { draw(); }, {"not complete"}));
    glDeleteFramebuffers(1, &empty);
    start({.projection = glm::ortho(-1.0F, 1.0F, -1.0F, 1.0F, 1.0F, 100.0F)});
    EXPECT_TRUE(fails_with([&] { draw(); }, {"perspective"}));
}

}  // namespace
}  // namespace floof::test
