#pragma once

#include <glad/gl.h>

#include <cstddef>
#include <glm/vec2.hpp>
#include <string_view>
#include <utility>
#include <vector>

#include "core/image.h"

namespace floof::gl {

/// Owns one GL object. It must be destroyed while its context is current.
class Object {
public:
    Object() = default;
    /// `kind` is as for glObjectLabel, such as GL_BUFFER.
    Object(GLenum kind, GLuint id, std::string_view label);
    Object(Object&& other) noexcept : kind_(other.kind_), id_(std::exchange(other.id_, 0)) {}
    Object& operator=(Object&& other) noexcept;
    ~Object();

    GLuint id() const { return id_; }

private:
    GLenum kind_ = GL_NONE;
    GLuint id_ = 0;
};

class Buffer : public Object {
public:
    Buffer() = default;
    /// Without `data` it starts as zeros.
    Buffer(std::string_view label, std::size_t bytes, const void* data = nullptr, GLbitfield flags = 0);

    template <typename Item>
    Buffer(std::string_view label, const std::vector<Item>& items)
        : Buffer(label, items.size() * sizeof(Item), items.empty() ? nullptr : items.data()) {}

    /// For content that write() replaces.
    static Buffer writable(std::string_view label, std::size_t bytes) {
        return {label, bytes, nullptr, GL_DYNAMIC_STORAGE_BIT};
    }

    void write(const void* data, std::size_t bytes, std::size_t offset = 0) const;
    /// `first` counts items.
    template <typename Item>
    void write(const std::vector<Item>& items, std::size_t first = 0) const {
        write(items.data(), items.size() * sizeof(Item), first * sizeof(Item));
    }

    void bind_uniforms(GLuint binding) const { glBindBufferBase(GL_UNIFORM_BUFFER, binding, id()); }
    /// `offset` must be a multiple of kBlockAlignment.
    void bind_uniforms(GLuint binding, std::size_t offset, std::size_t bytes) const;

    /// The most that OpenGL lets a driver ask for.
    static constexpr std::size_t kBlockAlignment = 256;

protected:
    friend class GrowingBuffer;
    explicit Buffer(Object object) : Object(std::move(object)) {}
};

/// A buffer that shaders read as a texture and write as an image. Storage buffers would be plainer, but vertex
/// shaders need not support them, and llvmpipe reads them many times more slowly.
class TexelBuffer : public Buffer {
public:
    TexelBuffer() = default;
    /// `format` is one texel's, such as GL_RGBA32F.
    TexelBuffer(Buffer buffer, GLenum format);

    void bind_for_reading(GLuint unit) const { glBindTextureUnit(unit, texture_.id()); }
    void bind_for_writing(GLuint unit) const {
        glBindImageTexture(unit, texture_.id(), 0, GL_FALSE, 0, GL_WRITE_ONLY, format_);
    }

    /// For a pass in which each invocation reads and writes texels of its own.
    void bind_for_updating(GLuint unit) const {
        glBindImageTexture(unit, texture_.id(), 0, GL_FALSE, 0, GL_READ_WRITE, format_);
    }

protected:
    /// The texture covers the store that the buffer had at this call, so call it again for a new store.
    void attach() const { glTextureBuffer(texture_.id(), format_, id()); }

private:
    Object texture_;
    GLenum format_ = GL_NONE;
};

/// Its size can change. It stays the same object, so the vertex arrays that read it need not be told.
class GrowingBuffer : public TexelBuffer {
public:
    GrowingBuffer(std::string_view label, GLenum format);

    /// Makes room for that many bytes. If it has to grow, its content is lost and the result is true.
    bool reserve(std::size_t bytes);
    /// The same, but it also gives back room that is mostly unused.
    bool fit(std::size_t bytes);

    void copy(const Buffer& source, std::size_t bytes, std::size_t offset) const;

private:
    std::size_t capacity_ = 0;
};

class Texture : public Object {
public:
    Texture() = default;
    /// Starts clamped, and smoothed within and between levels. With `layers` it is an array texture.
    Texture(std::string_view label, GLenum format, glm::ivec2 size, int levels = 1, int layers = 0);
    /// With every mip level. `format` is GL_RGBA8 or GL_SRGB8_ALPHA8.
    Texture(std::string_view label, GLenum format, const Image& image);

    /// For drawing into, and for reading sample by sample.
    static Texture multisampled(std::string_view label, GLenum format, glm::ivec2 size, int samples);

    /// For an extension to give it another API's storage, of this size.
    static Texture without_storage(std::string_view label, glm::ivec2 size);

    static int full_levels(glm::ivec2 size);
    /// Of a texture that is known only by its number.
    static glm::ivec2 size_of(GLuint texture);

    glm::ivec2 size() const { return size_; }
    /// Fills one mip level, which must have the image's size.
    void write(int level, const Image& image) const;
    void set_filter(GLenum minify, GLenum magnify) const;
    void set_wrap(GLenum u, GLenum v) const;
    /// Does nothing if the driver has no anisotropic filtering, which OpenGL requires only from 4.6 on.
    void set_most_anisotropy() const;
    void bind(GLuint unit) const { glBindTextureUnit(unit, id()); }

private:
    Texture(Object object, glm::ivec2 size) : Object(std::move(object)), size_(size) {}

    glm::ivec2 size_{0};
};

/// Overrides the filtering and wrapping of the texture on the unit that it is bound to.
class Sampler : public Object {
public:
    Sampler() = default;
    /// Like `texture`'s own, but for the minifying filter.
    Sampler(std::string_view label, const Texture& texture, GLenum minify);
};

class Framebuffer : public Object {
public:
    Framebuffer() = default;
    /// Either texture may be null. They must outlive the framebuffer.
    Framebuffer(std::string_view label, const Texture* colour, const Texture* depth);

    /// Attaches the texture that fragment output 1 goes to.
    void add_second_colour(const Texture& colour) const;

    /// Also sets the viewport to the whole of it.
    void bind() const;

private:
    glm::ivec2 size_{0};
};

class VertexArray : public Object {
public:
    VertexArray() = default;
    explicit VertexArray(std::string_view label);

    /// Feeds `count` vec4 attributes, from `first_location` on, from a buffer that holds just those.
    /// Vertex 0 reads the buffer's item `first`.
    void add_vec4s(GLuint first_location, GLuint count, const Buffer& buffer, std::size_t first = 0) const;
    void add_float(GLuint location, const Buffer& buffer) const;
    void add_vec4_per_instance(GLuint location, const Buffer& buffer) const;
    void set_indices(const Buffer& indices) const { glVertexArrayElementBuffer(id(), indices.id()); }
    void bind() const { glBindVertexArray(id()); }
};

}  // namespace floof::gl
