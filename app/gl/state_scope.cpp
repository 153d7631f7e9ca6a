#include "gl/state_scope.h"

#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <bit>
#include <mutex>
#include <tuple>
#include <vector>

#include "gl/state.h"

namespace floof::gl {
namespace {

// Of each kind of numbered slot, OpenGL 4.5 offers at least this many.
constexpr GLuint kDrawBuffers = 8;
constexpr GLuint kViewports = 16;
constexpr GLuint kVertexAttributes = 16;

/// The switches that have one value for the whole context. All start off but the first.
constexpr std::array kSwitches = std::to_array<GLenum>({GL_MULTISAMPLE,         GL_CLIP_DISTANCE0,
                                                        GL_CLIP_DISTANCE1,      GL_CLIP_DISTANCE2,
                                                        GL_CLIP_DISTANCE3,      GL_CLIP_DISTANCE4,
                                                        GL_CLIP_DISTANCE5,      GL_CLIP_DISTANCE6,
                                                        GL_CLIP_DISTANCE7,      GL_COLOR_LOGIC_OP,
                                                        GL_CULL_FACE,           GL_DEPTH_CLAMP,
                                                        GL_DEPTH_TEST,          GL_DITHER,
                                                        GL_FRAMEBUFFER_SRGB,    GL_LINE_SMOOTH,
                                                        GL_POLYGON_OFFSET_FILL, GL_POLYGON_SMOOTH,
                                                        GL_PRIMITIVE_RESTART,   GL_PRIMITIVE_RESTART_FIXED_INDEX,
                                                        GL_RASTERIZER_DISCARD,  GL_SAMPLE_ALPHA_TO_COVERAGE,
                                                        GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE,
                                                        GL_SAMPLE_MASK,         GL_SAMPLE_SHADING,
                                                        GL_STENCIL_TEST});

/// GL_ALPHA_TEST, GL_LINE_STIPPLE and GL_POLYGON_STIPPLE, which a compatibility profile applies even to shaders.
constexpr std::array<GLenum, 3> kCompatibilitySwitches = {0x0BC0, 0x0B24, 0x0B42};

/// The two alignments start at 4, and the others at 0.
constexpr std::array kPixelStore =
    std::to_array<GLenum>({GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT, GL_PACK_IMAGE_HEIGHT, GL_UNPACK_IMAGE_HEIGHT,
                           GL_PACK_LSB_FIRST, GL_UNPACK_LSB_FIRST, GL_PACK_ROW_LENGTH, GL_UNPACK_ROW_LENGTH,
                           GL_PACK_SKIP_IMAGES, GL_UNPACK_SKIP_IMAGES, GL_PACK_SKIP_PIXELS, GL_UNPACK_SKIP_PIXELS,
                           GL_PACK_SKIP_ROWS, GL_UNPACK_SKIP_ROWS, GL_PACK_SWAP_BYTES, GL_UNPACK_SWAP_BYTES});

constexpr std::array kTextureBindings = std::to_array<GLenum>(
    {GL_TEXTURE_BINDING_1D, GL_TEXTURE_BINDING_1D_ARRAY, GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY,
     GL_TEXTURE_BINDING_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_BINDING_3D,
     GL_TEXTURE_BINDING_BUFFER, GL_TEXTURE_BINDING_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP_ARRAY,
     GL_TEXTURE_BINDING_RECTANGLE});

struct BufferTarget {
    GLenum target;
    GLenum binding;
    GLenum start = GL_NONE;  ///< These two are only for a target with numbered bindings.
    GLenum size = GL_NONE;
};

constexpr std::array kBufferTargets = std::to_array<BufferTarget>({
    {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING},
    {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
    {GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING},
    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
     GL_SHADER_STORAGE_BUFFER_SIZE},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE},
});

bool is_compatibility_profile() {
    return (get(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0;
}

// Each of these parts is constructed with the values that Floof starts from. read() takes the context's, and apply()
// gives them to the context.

struct FixedState {
    void read() {
        std::ranges::transform(kSwitches, switches.begin(), glIsEnabled);
        std::ranges::transform(kPixelStore, pixel_store.begin(), [](GLenum name) { return get(name); });
        glGetFloatv(GL_COLOR_CLEAR_VALUE, clear_colour.data());
        glGetDoublev(GL_DEPTH_CLEAR_VALUE, &clear_depth);
        glGetFloatv(GL_LINE_WIDTH, &line_width);
        glGetIntegerv(GL_POLYGON_MODE, polygon_modes.data());
        clear_stencil = get(GL_STENCIL_CLEAR_VALUE);
        depth_function = get(GL_DEPTH_FUNC);
        depth_mask = get(GL_DEPTH_WRITEMASK);
        front_face = get(GL_FRONT_FACE);
        culled_face = get(GL_CULL_FACE_MODE);
        provoking_vertex = get(GL_PROVOKING_VERTEX);
        clip_origin = get(GL_CLIP_ORIGIN);
        clip_depth = get(GL_CLIP_DEPTH_MODE);
        derivative_hint = get(GL_FRAGMENT_SHADER_DERIVATIVE_HINT);
        if (is_compatibility_profile()) {
            std::ranges::transform(kCompatibilitySwitches, compatibility_switches.begin(), glIsEnabled);
        }
    }

    void apply() const {
        for (std::size_t index = 0; index < kSwitches.size(); ++index) {
            set_enabled(kSwitches[index], switches[index]);
        }
        for (std::size_t index = 0; index < kPixelStore.size(); ++index) {
            glPixelStorei(kPixelStore[index], pixel_store[index]);
        }
        glClearColor(clear_colour[0], clear_colour[1], clear_colour[2], clear_colour[3]);
        glClearDepth(clear_depth);
        glClearStencil(clear_stencil);
        glLineWidth(line_width);
        glPolygonMode(GL_FRONT_AND_BACK, polygon_modes[0]);
        glDepthFunc(depth_function);
        glDepthMask(depth_mask);
        glFrontFace(front_face);
        glCullFace(culled_face);
        glProvokingVertex(provoking_vertex);
        glClipControl(clip_origin, clip_depth);
        glHint(GL_FRAGMENT_SHADER_DERIVATIVE_HINT, derivative_hint);
        if (is_compatibility_profile()) {
            glPolygonMode(GL_BACK, polygon_modes[1]);
            for (std::size_t index = 0; index < kCompatibilitySwitches.size(); ++index) {
                set_enabled(kCompatibilitySwitches[index], compatibility_switches[index]);
            }
        }
    }

    std::array<bool, kSwitches.size()> switches{true};
    std::array<bool, kCompatibilitySwitches.size()> compatibility_switches{};
    std::array<GLint, kPixelStore.size()> pixel_store{4, 4};
    std::array<GLfloat, 4> clear_colour{};
    GLdouble clear_depth = 1;
    GLint clear_stencil = 0;
    GLfloat line_width = 1;
    std::array<GLint, 2> polygon_modes{GL_FILL, GL_FILL};  ///< Front and back.
    GLenum depth_function = GL_LESS;
    GLboolean depth_mask = GL_TRUE;
    GLenum front_face = GL_CCW;
    GLenum culled_face = GL_BACK;
    GLenum provoking_vertex = GL_LAST_VERTEX_CONVENTION;
    GLenum clip_origin = GL_LOWER_LEFT;
    GLenum clip_depth = GL_NEGATIVE_ONE_TO_ONE;
    GLenum derivative_hint = GL_DONT_CARE;
};

/// Of front faces at index 0, and of back faces at 1. The function is left to StencilFunctionScope.
struct StencilState {
    void read(GLuint index) {
        const auto of_face = [&](GLenum front, GLenum back) {
            GLint64 value = 0;  // A full mask would be clamped to fit a GLint.
            glGetInteger64v(index == 0 ? front : back, &value);
            return static_cast<GLuint>(value);
        };
        write_mask = of_face(GL_STENCIL_WRITEMASK, GL_STENCIL_BACK_WRITEMASK);
        on_fail = of_face(GL_STENCIL_FAIL, GL_STENCIL_BACK_FAIL);
        on_depth_fail = of_face(GL_STENCIL_PASS_DEPTH_FAIL, GL_STENCIL_BACK_PASS_DEPTH_FAIL);
        on_pass = of_face(GL_STENCIL_PASS_DEPTH_PASS, GL_STENCIL_BACK_PASS_DEPTH_PASS);
    }

    void apply(GLuint index) const {
        const GLenum face = index == 0 ? GL_FRONT : GL_BACK;
        glStencilMaskSeparate(face, write_mask);
        glStencilOpSeparate(face, on_fail, on_depth_fail, on_pass);
    }

    GLuint write_mask = ~0U;
    GLenum on_fail = GL_KEEP;
    GLenum on_depth_fail = GL_KEEP;
    GLenum on_pass = GL_KEEP;
};

struct DrawBufferState {
    void read(GLuint index) {
        blends = glIsEnabledi(GL_BLEND, index) != GL_FALSE;
        equations = {get(GL_BLEND_EQUATION_RGB, index), get(GL_BLEND_EQUATION_ALPHA, index)};
        factors = {get(GL_BLEND_SRC_RGB, index), get(GL_BLEND_DST_RGB, index), get(GL_BLEND_SRC_ALPHA, index),
                   get(GL_BLEND_DST_ALPHA, index)};
        glGetBooleani_v(GL_COLOR_WRITEMASK, index, mask.data());
    }

    void apply(GLuint index) const {
        (blends ? glEnablei : glDisablei)(GL_BLEND, index);
        glBlendEquationSeparatei(index, equations[0], equations[1]);
        glBlendFuncSeparatei(index, factors[0], factors[1], factors[2], factors[3]);
        glColorMaski(index, mask[0], mask[1], mask[2], mask[3]);
    }

    bool blends = false;
    std::array<GLint, 2> equations{GL_FUNC_ADD, GL_FUNC_ADD};
    std::array<GLint, 4> factors{GL_ONE, GL_ZERO, GL_ONE, GL_ZERO};
    std::array<GLboolean, 4> mask{GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE};
};

struct ViewportState {
    void read(GLuint index) {
        scissors = glIsEnabledi(GL_SCISSOR_TEST, index) != GL_FALSE;
        glGetIntegeri_v(GL_SCISSOR_BOX, index, scissor_box.data());
        glGetFloati_v(GL_VIEWPORT, index, rectangle.data());
        glGetDoublei_v(GL_DEPTH_RANGE, index, depth_range.data());
    }

    void apply(GLuint index) const {
        (scissors ? glEnablei : glDisablei)(GL_SCISSOR_TEST, index);
        glScissorIndexedv(index, scissor_box.data());
        glViewportIndexedfv(index, rectangle.data());
        glDepthRangeIndexed(index, depth_range[0], depth_range[1]);
    }

    bool scissors = false;
    std::array<GLint, 4> scissor_box{};
    std::array<GLfloat, 4> rectangle{};
    std::array<GLdouble, 2> depth_range{0, 1};
};

/// What a shader reads from an attribute that has no array.
struct AttributeState {
    /// A compatibility profile keeps no value for attribute 0.
    void read(GLuint index) {
        if (index > 0) {
            glGetVertexAttribfv(index, GL_CURRENT_VERTEX_ATTRIB, value.data());
        }
    }

    /// An unchanged value is left alone, because it may have been given as integers, and no query says so.
    void apply(GLuint index) const {
        AttributeState current;
        current.read(index);
        if (std::bit_cast<std::array<GLuint, 4>>(current.value) != std::bit_cast<std::array<GLuint, 4>>(value)) {
            glVertexAttrib4fv(index, value.data());
        }
    }

    std::array<GLfloat, 4> value{0, 0, 0, 1};
};

/// A texture that was bound may be gone by now: Renderer::picture() is replaced when its size changes.
GLuint if_still_there(GLuint texture) {
    return texture != 0 && glIsTexture(texture) != GL_FALSE ? texture : 0;
}

struct TextureUnitState {
    void read(GLuint unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        std::ranges::transform(kTextureBindings, textures.begin(), [](GLenum name) { return get(name); });
        sampler = get(GL_SAMPLER_BINDING);
    }

    void apply(GLuint unit) const {
        glBindTextureUnit(unit, 0);  // Clears every target.
        for (const GLuint texture : textures) {
            if (if_still_there(texture) != 0) {
                glBindTextureUnit(unit, texture);
            }
        }
        glBindSampler(unit, sampler);
    }

    std::array<GLuint, kTextureBindings.size()> textures{};
    GLuint sampler = 0;
};

struct ImageUnitState {
    void read(GLuint unit) {
        texture = get(GL_IMAGE_BINDING_NAME, unit);
        level = get(GL_IMAGE_BINDING_LEVEL, unit);
        layered = get(GL_IMAGE_BINDING_LAYERED, unit);
        layer = get(GL_IMAGE_BINDING_LAYER, unit);
        access = get(GL_IMAGE_BINDING_ACCESS, unit);
        format = get(GL_IMAGE_BINDING_FORMAT, unit);
    }

    void apply(GLuint unit) const {
        glBindImageTexture(unit, if_still_there(texture), level, layered, layer, access, format);
    }

    GLuint texture = 0;
    GLint level = 0;
    GLboolean layered = GL_FALSE;
    GLint layer = 0;
    GLenum access = GL_READ_ONLY;
    GLenum format = GL_R8;
};

struct BufferTargetState {
    void read(GLuint index) {
        const BufferTarget& names = kBufferTargets[index];
        buffer = get(names.binding);
        for (GLuint slot = 0; names.start != GL_NONE && slot < StateScope::kBlockBindings; ++slot) {
            ranges[slot].buffer = get(names.binding, slot);
            glGetInteger64i_v(names.start, slot, &ranges[slot].start);
            glGetInteger64i_v(names.size, slot, &ranges[slot].size);
        }
    }

    void apply(GLuint index) const {
        const BufferTarget& names = kBufferTargets[index];
        for (GLuint slot = 0; names.start != GL_NONE && slot < StateScope::kBlockBindings; ++slot) {
            if (const Range& range = ranges[slot]; range.size > 0) {
                glBindBufferRange(names.target, slot, range.buffer, range.start, range.size);
            } else {
                glBindBufferBase(names.target, slot, range.buffer);
            }
        }
        glBindBuffer(names.target, buffer);  // Last, because a numbered binding sets this one too.
    }

    struct Range {
        GLuint buffer = 0;
        GLint64 start = 0;
        GLint64 size = 0;  ///< 0 for the whole buffer.
    };
    GLuint buffer = 0;
    std::array<Range, StateScope::kBlockBindings> ranges;
};

struct BoundObjects {
    void read() {
        active_texture = get(GL_ACTIVE_TEXTURE);
        program = get(GL_CURRENT_PROGRAM);
        vertex_array = get(GL_VERTEX_ARRAY_BINDING);
        draw_framebuffer = get(GL_DRAW_FRAMEBUFFER_BINDING);
        read_framebuffer = get(GL_READ_FRAMEBUFFER_BINDING);
    }

    void apply() const {
        glActiveTexture(active_texture);
        // A program that was deleted while in use is gone once another has been used.
        glUseProgram(glIsProgram(program) != GL_FALSE ? program : 0);
        glBindVertexArray(vertex_array);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, draw_framebuffer);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, read_framebuffer);
    }

    GLenum active_texture = GL_TEXTURE0;
    GLuint program = 0;
    GLuint vertex_array = 0;
    GLuint draw_framebuffer = 0;
    GLuint read_framebuffer = 0;
};

template <typename Slot, GLuint Count>
struct Slots {
    void read() {
        for (GLuint index = 0; index < Count; ++index) {
            slots[index].read(index);
        }
    }

    void apply() const {
        for (GLuint index = 0; index < Count; ++index) {
            slots[index].apply(index);
        }
    }

    std::array<Slot, Count> slots;
};

/// BoundObjects is first, because reading the texture units changes the active one.
using StateParts =
    std::tuple<BoundObjects, FixedState, Slots<StencilState, 2>, Slots<DrawBufferState, kDrawBuffers>,
               Slots<ViewportState, kViewports>, Slots<AttributeState, kVertexAttributes>,
               Slots<TextureUnitState, StateScope::kTextureUnits>, Slots<ImageUnitState, StateScope::kImageUnits>,
               Slots<BufferTargetState, kBufferTargets.size()>>;

void apply_all(const StateParts& parts) {
    std::apply([](const auto&... part) { (part.apply(), ...); }, parts);
}

}  // namespace

struct StateScope::Snapshot {
    StateParts parts;
    bool captures_vertices = false;

    /// Those of earlier scopes, so that a frame need not allocate one. They are not thread_local, since MinGW frees a
    /// thread's storage before it runs the destructors. Never destroyed, as a thread may draw while the program exits.
    struct Spares {
        std::mutex mutex;
        std::vector<std::unique_ptr<Snapshot>> list;
    };

    static Spares& spares() {
        static auto* const all = new Spares;
        return *all;
    }

    static std::unique_ptr<Snapshot> take() {
        const std::lock_guard lock(spares().mutex);
        if (spares().list.empty()) {
            return std::make_unique<Snapshot>();
        }
        std::unique_ptr<Snapshot> spare = std::move(spares().list.back());
        spares().list.pop_back();
        return spare;
    }
};

StateScope::StateScope() : outer_(Snapshot::take()) {
    *outer_ = {.captures_vertices = get(GL_TRANSFORM_FEEDBACK_ACTIVE) != 0 && get(GL_TRANSFORM_FEEDBACK_PAUSED) == 0};
    if (outer_->captures_vertices) {
        glPauseTransformFeedback();
    }
    std::apply([](auto&... part) { (part.read(), ...); }, outer_->parts);
    apply_all({});
}

StateScope::~StateScope() {
    apply_all(outer_->parts);
    if (outer_->captures_vertices) {
        glResumeTransformFeedback();
    }
    const std::lock_guard lock(Snapshot::spares().mutex);
    Snapshot::spares().list.push_back(std::move(outer_));
}

}  // namespace floof::gl
