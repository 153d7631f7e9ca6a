#include "gl/objects.h"

#include <algorithm>
#include <array>
#include <bit>

#include "core/error.h"
#include "gl/api.h"
#include "gl/state.h"

namespace floof::gl {
namespace {

template <typename Create, typename... Target>
GLuint create(Create function, Target... target) {
    GLuint id = 0;
    function(target..., 1, &id);
    return id;
}

void destroy(GLenum kind, GLuint id) {
    switch (kind) {
        case GL_BUFFER:
            return glDeleteBuffers(1, &id);
        case GL_TEXTURE:
            return glDeleteTextures(1, &id);
        case GL_SAMPLER:
            return glDeleteSamplers(1, &id);
        case GL_FRAMEBUFFER:
            return glDeleteFramebuffers(1, &id);
        case GL_VERTEX_ARRAY:
            return glDeleteVertexArrays(1, &id);
        case GL_QUERY:
            return glDeleteQueries(1, &id);
        case GL_SHADER:
            return glDeleteShader(id);
        case GL_PROGRAM:
            return glDeleteProgram(id);
        default:
            return;
    }
}

// Both extensions for anisotropic filtering use these numbers.
constexpr GLenum kTextureAnisotropy = 0x84FE;
constexpr GLenum kMostTextureAnisotropy = 0x84FF;

bool has_anisotropy() {
    return has_extension("GL_EXT_texture_filter_anisotropic") || has_extension("GL_ARB_texture_filter_anisotropic");
}

}  // namespace

Object::Object(GLenum kind, GLuint id, std::string_view label) : kind_(kind), id_(id) {
    constexpr std::size_t kLongestLabel = 255;  // The least that GL_MAX_LABEL_LENGTH allows.
    label = label.substr(0, kLongestLabel);
    glObjectLabel(kind, id, static_cast<GLsizei>(label.size()), label.data());
    count_created_object();
}

Object& Object::operator=(Object&& other) noexcept {
    std::swap(kind_, other.kind_);
    std::swap(id_, other.id_);
    return *this;
}

Object::~Object() {
    if (id_ != 0) {
        destroy(kind_, id_);
    }
}

Buffer::Buffer(std::string_view label, std::size_t bytes, const void* data, GLbitfield flags)
    : Object(GL_BUFFER, create(glCreateBuffers), label) {
    constexpr std::size_t kSmallest = 256;  // GL has no empty buffers.
    glNamedBufferStorage(id(), static_cast<GLsizeiptr>(bytes == 0 ? kSmallest : bytes), data, flags);
    if (data == nullptr) {
        glClearNamedBufferData(id(), GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
    }
}

void Buffer::write(const void* data, std::size_t bytes, std::size_t offset) const {
    glNamedBufferSubData(id(), static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes), data);
}

void Buffer::bind_uniforms(GLuint binding, std::size_t offset, std::size_t bytes) const {
    glBindBufferRange(GL_UNIFORM_BUFFER, binding, id(), static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes));
}

TexelBuffer::TexelBuffer(Buffer buffer, GLenum format)
    : Buffer(std::move(buffer)),
      texture_(GL_TEXTURE, create(glCreateTextures, GL_TEXTURE_BUFFER), "texels"),
      format_(format) {
    attach();
}

GrowingBuffer::GrowingBuffer(std::string_view label, GLenum format)
    : TexelBuffer(Buffer(Object(GL_BUFFER, create(glCreateBuffers), label)), format) {
    reserve(1);
}

bool GrowingBuffer::reserve(std::size_t bytes) {
    if (bytes <= capacity_) {
        return false;
    }
    capacity_ = (bytes + bytes / 8) / kBlockAlignment * kBlockAlignment + kBlockAlignment;
    glNamedBufferData(id(), static_cast<GLsizeiptr>(capacity_), nullptr, GL_DYNAMIC_DRAW);
    attach();
    return true;
}

bool GrowingBuffer::fit(std::size_t bytes) {
    if (capacity_ > 4 * (bytes + kBlockAlignment)) {
        capacity_ = 0;
    }
    return reserve(std::max<std::size_t>(bytes, 1));
}

void GrowingBuffer::copy(const Buffer& source, std::size_t bytes, std::size_t offset) const {
    glCopyNamedBufferSubData(source.id(), id(), 0, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes));
}

Texture::Texture(std::string_view label, GLenum format, glm::ivec2 size, int levels, int layers)
    : Object(GL_TEXTURE, create(glCreateTextures, layers > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D), label),
      size_(size) {
    if (layers > 0) {
        glTextureStorage3D(id(), levels, format, size.x, size.y, layers);
    } else {
        glTextureStorage2D(id(), levels, format, size.x, size.y);
    }
    set_filter(levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR, GL_LINEAR);
    set_wrap(GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE);
}

Texture::Texture(std::string_view label, GLenum format, const Image& image)
    : Texture(label, format, {image.width, image.height}, full_levels({image.width, image.height})) {
    write(0, image);
    glGenerateTextureMipmap(id());
}

Texture Texture::multisampled(std::string_view label, GLenum format, glm::ivec2 size, int samples) {
    Object texture(GL_TEXTURE, create(glCreateTextures, GL_TEXTURE_2D_MULTISAMPLE), label);
    glTextureStorage2DMultisample(texture.id(), samples, format, size.x, size.y, GL_TRUE);
    return {std::move(texture), size};
}

Texture Texture::without_storage(std::string_view label, glm::ivec2 size) {
    return {Object(GL_TEXTURE, create(glCreateTextures, GL_TEXTURE_2D), label), size};
}

glm::ivec2 Texture::size_of(GLuint texture) {
    glm::ivec2 size(0);
    glGetTextureLevelParameteriv(texture, 0, GL_TEXTURE_WIDTH, &size.x);
    glGetTextureLevelParameteriv(texture, 0, GL_TEXTURE_HEIGHT, &size.y);
    return size;
}

int Texture::full_levels(glm::ivec2 size) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.x, size.y))));
}

void Texture::write(int level, const Image& image) const {
    glTextureSubImage2D(id(), level, 0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
}

void Texture::set_filter(GLenum minify, GLenum magnify) const {
    glTextureParameteri(id(), GL_TEXTURE_MIN_FILTER, static_cast<GLint>(minify));
    glTextureParameteri(id(), GL_TEXTURE_MAG_FILTER, static_cast<GLint>(magnify));
}

void Texture::set_wrap(GLenum u, GLenum v) const {
    glTextureParameteri(id(), GL_TEXTURE_WRAP_S, static_cast<GLint>(u));
    glTextureParameteri(id(), GL_TEXTURE_WRAP_T, static_cast<GLint>(v));
}

void Texture::set_most_anisotropy() const {
    if (has_anisotropy()) {
        glTextureParameteri(id(), kTextureAnisotropy, get(kMostTextureAnisotropy));
    }
}

Sampler::Sampler(std::string_view label, const Texture& texture, GLenum minify)
    : Object(GL_SAMPLER, create(glCreateSamplers), label) {
    for (const GLenum setting : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_MAG_FILTER}) {
        GLint value = 0;
        glGetTextureParameteriv(texture.id(), setting, &value);
        glSamplerParameteri(id(), setting, value);
    }
    glSamplerParameteri(id(), GL_TEXTURE_MIN_FILTER, static_cast<GLint>(minify));
}

Framebuffer::Framebuffer(std::string_view label, const Texture* colour, const Texture* depth)
    : Object(GL_FRAMEBUFFER, create(glCreateFramebuffers), label), size_((colour != nullptr ? colour : depth)->size()) {
    if (colour != nullptr) {
        glNamedFramebufferTexture(id(), GL_COLOR_ATTACHMENT0, colour->id(), 0);
    } else {
        glNamedFramebufferDrawBuffer(id(), GL_NONE);
        glNamedFramebufferReadBuffer(id(), GL_NONE);
    }
    if (depth != nullptr) {
        GLint stencil_bits = 0;
        glGetTextureLevelParameteriv(depth->id(), 0, GL_TEXTURE_STENCIL_SIZE, &stencil_bits);
        glNamedFramebufferTexture(id(), stencil_bits > 0 ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
                                  depth->id(), 0);
    }
    if (glCheckNamedFramebufferStatus(id(), GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        fail("the graphics driver cannot draw a {}x{} picture; try a smaller size", size_.x, size_.y);
    }
}

void Framebuffer::add_second_colour(const Texture& colour) const {
    constexpr std::array<GLenum, 2> kOutputs = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    glNamedFramebufferTexture(id(), GL_COLOR_ATTACHMENT1, colour.id(), 0);
    glNamedFramebufferDrawBuffers(id(), kOutputs.size(), kOutputs.data());
}

void Framebuffer::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, id());
    glViewport(0, 0, size_.x, size_.y);
}

VertexArray::VertexArray(std::string_view label) : Object(GL_VERTEX_ARRAY, create(glCreateVertexArrays), label) {}

void VertexArray::add_vec4s(GLuint first_location, GLuint count, const Buffer& buffer, std::size_t first) const {
    constexpr GLuint kVec4Bytes = 4 * sizeof(float);
    const GLuint binding = first_location;
    glVertexArrayVertexBuffer(id(), binding, buffer.id(), static_cast<GLintptr>(first * count * kVec4Bytes),
                              static_cast<GLsizei>(count * kVec4Bytes));
    for (GLuint offset = 0; offset < count; ++offset) {
        glEnableVertexArrayAttrib(id(), first_location + offset);
        glVertexArrayAttribFormat(id(), first_location + offset, 4, GL_FLOAT, GL_FALSE, offset * kVec4Bytes);
        glVertexArrayAttribBinding(id(), first_location + offset, binding);
    }
}

void VertexArray::add_float(GLuint location, const Buffer& buffer) const {
    glVertexArrayVertexBuffer(id(), location, buffer.id(), 0, sizeof(float));
    glEnableVertexArrayAttrib(id(), location);
    glVertexArrayAttribFormat(id(), location, 1, GL_FLOAT, GL_FALSE, 0);
    glVertexArrayAttribBinding(id(), location, location);
}

void VertexArray::add_vec4_per_instance(GLuint location, const Buffer& buffer) const {
    add_vec4s(location, 1, buffer);
    glVertexArrayBindingDivisor(id(), location, 1);
}

}  // namespace floof::gl
