#include "render/strands/strand_buffers.h"

namespace floof {
namespace {

constexpr std::size_t kBins = 512;
constexpr std::size_t kChunk = 512;

static_assert(sizeof(Guide) == 4 * sizeof(glm::vec4) && sizeof(Strand) == 3 * sizeof(glm::vec4));

std::size_t chunks_for(std::size_t segments) {
    return (segments + kChunk - 1) / kChunk;
}

gl::TexelBuffer words(std::string_view label, std::size_t count, GLenum format) {
    return {gl::Buffer(label, count * sizeof(GLuint)), format};
}

}  // namespace

StrandBuffers::StrandBuffers(const StrandGrowth& growth, int segment_count)
    : segments(segment_count),
      guides(gl::Buffer("guides", growth.guides), GL_RGBA32UI),
      strands(gl::Buffer("strands", growth.strands), GL_RGBA32UI),
      // Guides with no rope to follow still read the first.
      swings(gl::Buffer::writable("rope swings", (growth.ropes.size() + 1) * segments * sizeof(glm::vec4)), GL_RGBA32F),
      curves(words("guide curves", 4 * growth.guides.size() * (segments + 3), GL_RGBA32F)),
      points(words("strand points", 4 * growth.count * (segments + 1), GL_RGBA32UI)),
      looks(words("strand looks", 4 * growth.count * (segments + 1), GL_RGBA32UI)),
      keys(words("segment keys", growth.count * segments, GL_R32UI)),
      bin_counts(words("bin counts", chunks_for(growth.count * segments) * kBins, GL_R32UI)),
      bin_places(words("bin places", chunks_for(growth.count * segments) * kBins, GL_R32UI)),
      command(words("strand draw command", 5, GL_R32UI)),
      indices(words("strand indices", 6 * growth.count * segments, GL_RG32UI)) {
    vertex_array.set_indices(indices);
}

void StrandBuffers::bind() const {
    GLuint unit = 16;
    for (const gl::TexelBuffer* buffer :
         {&guides, &strands, &swings, &curves, &points, &keys, &bin_counts, &bin_places}) {
        buffer->bind_for_reading(unit++);
    }
    looks.bind_for_reading(27);
    vertex_array.bind();
}

void StrandBuffers::sort(std::size_t drawn, ShaderLibrary& shaders) const {
    const std::size_t chunks = chunks_for(drawn * segments);
    bin_counts.bind_for_writing(0);
    shaders.compute("strand_count.comp").run(chunks);
    bin_places.bind_for_writing(0);
    command.bind_for_writing(1);
    shaders.compute("strand_places.comp").run(1);
    indices.bind_for_writing(0);
    shaders.compute("strand_gather.comp").run(chunks);
}

LobeTextures::LobeTextures()
    : longitudinal_("longitudinal lobes", GL_RGBA32F, glm::ivec2(MarschnerTables::kSide)),
      azimuthal_("azimuthal lobes", GL_RGBA32F, glm::ivec2(MarschnerTables::kSide)) {}

void LobeTextures::update(const FibreOptics& optics) {
    if (optics_ == optics) {
        return;
    }
    optics_ = optics;
    const MarschnerTables tables(optics);
    constexpr int kSide = MarschnerTables::kSide;
    glTextureSubImage2D(longitudinal_.id(), 0, 0, 0, kSide, kSide, GL_RGBA, GL_FLOAT, tables.longitudinal.data());
    glTextureSubImage2D(azimuthal_.id(), 0, 0, 0, kSide, kSide, GL_RGBA, GL_FLOAT, tables.azimuthal.data());
}

void LobeTextures::bind() const {
    longitudinal_.bind(24);
    azimuthal_.bind(25);
}

}  // namespace floof
