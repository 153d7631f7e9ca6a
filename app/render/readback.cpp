#include "render/readback.h"

#include <array>

#include "core/error.h"
#include "gl/fence.h"
#include "gl/objects.h"
#include "gl/state_scope.h"
#include "render/pass_timer.h"

namespace floof {
namespace {

struct Copy {
    gl::Buffer buffer;
    glm::ivec2 size{0};
    gl::Fence done;

    std::size_t bytes() const { return static_cast<std::size_t>(size.x) * size.y * 4; }
};

}  // namespace

struct Readback::State {
    std::array<Copy, kCapacity> copies;
    int oldest = 0;
    int pending = 0;
    std::optional<PassTimer> timer;  ///< Made by the first copy, which is sure to have a context.
};

Readback::Readback() : state_(std::make_unique<State>()) {}
Readback::~Readback() = default;

void Readback::start(unsigned picture) {
    if (state_->pending == kCapacity) {
        fail("Readback::start needs a free slot; take one of the {} pending copies first", kCapacity);
    }
    if (glIsTexture(picture) == GL_FALSE) {
        fail("Readback::start was given {}, which is not a texture; draw a frame first", picture);
    }
    const gl::StateScope scope;
    Copy& copy = state_->copies[(state_->oldest + state_->pending++) % kCapacity];
    const glm::ivec2 size = gl::Texture::size_of(picture);
    if (size != copy.size) {
        copy.size = size;
        copy.buffer = gl::Buffer("read-back", copy.bytes(), nullptr, GL_MAP_READ_BIT | GL_CLIENT_STORAGE_BIT);
    }
    PassTimer& timer = state_->timer ? *state_->timer : state_->timer.emplace();
    timer.begin_frame(/*separates=*/false);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, copy.buffer.id());
    glGetTextureImage(picture, 0, GL_RGBA, GL_UNSIGNED_BYTE, static_cast<GLsizei>(copy.bytes()), nullptr);
    timer.end_pass("read-back");
    copy.done.set();
}

std::optional<double> Readback::gpu_milliseconds() const {
    const gl::StateScope scope;
    return state_->timer ? state_->timer->last_frame_milliseconds() : std::nullopt;
}

int Readback::pending() const {
    return state_->pending;
}

bool Readback::ready() const {
    return state_->pending > 0 && state_->copies[state_->oldest].done.has_passed();
}

Image Readback::take() {
    Image image;
    take(image);
    return image;
}

void Readback::take(Image& image) {
    if (state_->pending == 0) {
        fail("Readback::take needs a pending copy; start one first");
    }
    const Copy& copy = state_->copies[state_->oldest];
    state_->oldest = (state_->oldest + 1) % kCapacity;
    --state_->pending;

    copy.done.wait();
    const auto* pixels = static_cast<const std::uint8_t*>(
        glMapNamedBufferRange(copy.buffer.id(), 0, static_cast<GLsizeiptr>(copy.bytes()), GL_MAP_READ_BIT));
    if (pixels == nullptr) {
        fail("the graphics driver cannot hand back a {}x{} picture; try a smaller size", copy.size.x, copy.size.y);
    }
    image.width = copy.size.x;
    image.height = copy.size.y;
    image.rgba.assign(pixels, pixels + copy.bytes());
    glUnmapNamedBuffer(copy.buffer.id());
}

}  // namespace floof
