#include "render/strands/joined_strands.h"

#include <algorithm>
#include <utility>

#include "render/memory_use.h"

namespace floof {
namespace {

static_assert(sizeof(Guide) == 4 * sizeof(glm::vec4) && sizeof(Strand) == 3 * sizeof(glm::vec4));

int root_rows(std::size_t strands) {
    return static_cast<int>((strands + glsl::ROOTS_IN_A_ROW - 1) / glsl::ROOTS_IN_A_ROW);
}

}  // namespace

JoinedStrands::JoinedStrands(std::size_t surfaces)
    : members_(surfaces),
      places_(surfaces),
      records_(surfaces),
      records_buffer_(gl::Buffer::writable("strand records", bytes_of(records_)), GL_RGBA32UI) {
    static_assert(sizeof(Record) == glsl::STRAND_RECORD_TEXELS * sizeof(glm::vec4));
}

void JoinedStrands::set_member(std::size_t surface, Member member) {
    Member& old = members_[surface];
    needs_layout_ = needs_layout_ || old.grown != member.grown || old.segments != member.segments;
    needs_lobes_ = needs_lobes_ || old.lobes != member.lobes;
    old = std::move(member);
}

void JoinedStrands::update() {
    if (std::exchange(needs_layout_, false)) {
        lay_out();
    }
    if (std::exchange(needs_lobes_, false)) {
        upload_lobes();
    }
}

void JoinedStrands::lay_out() {
    StrandPlace end;
    for (std::size_t surface = 0; surface < members_.size(); ++surface) {
        end.lobe_layer = places_[surface].lobe_layer;
        places_[surface] = end;
        if (const auto& [grown, segments, lobes] = members_[surface]; grown) {
            const StrandGrowth& growth = grown->growth;
            end.first_guide += static_cast<int>(growth.guides.size());
            end.first_strand += static_cast<int>(growth.strands.size());
            // Guides with no rope to follow still read the first.
            end.first_swing += static_cast<int>(growth.ropes.size() + 1) * segments;
            end.first_curve += static_cast<int>(growth.guides.size()) * (segments + 3);
            end.first_point += static_cast<int>(growth.count) * (segments + 1);
            end.first_root_row += root_rows(growth.count);
        }
    }
    guides_.fit(end.first_guide * sizeof(Guide));
    strands_.fit(end.first_strand * sizeof(Strand));
    swings.fit(end.first_swing * sizeof(glm::vec4));
    glClearNamedBufferData(swings.id(), GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
    curves.fit(end.first_curve * sizeof(glm::vec4));
    points.fit(end.first_point * sizeof(glm::vec4));
    looks.fit(end.first_point * sizeof(glm::vec4));
    for (std::size_t surface = 0; surface < members_.size(); ++surface) {
        if (const auto& grown = members_[surface].grown) {
            guides_.write(grown->growth.guides, places_[surface].first_guide);
            strands_.write(grown->growth.strands, places_[surface].first_strand);
        }
    }
    if (const int rows = std::max(end.first_root_row, 1); rows > roots_.size().y || 4 * rows < roots_.size().y) {
        roots_ = gl::Texture("strand root colours", GL_RGBA32UI, glm::ivec2(glsl::ROOTS_IN_A_ROW, rows));
        roots_.set_filter(GL_NEAREST, GL_NEAREST);
        roots_target_ = gl::Framebuffer("strand root colours", &roots_, nullptr);
    }
}

void JoinedStrands::upload_lobes() {
    constexpr int kSide = MarschnerTables::kSide;
    std::vector<const LobeTables*> layers;
    for (std::size_t surface = 0; surface < members_.size(); ++surface) {
        const LobeTables* own = members_[surface].lobes.get();
        const auto known = std::ranges::find(layers, own);
        places_[surface].lobe_layer = static_cast<int>(known - layers.begin());
        if (own != nullptr && known == layers.end()) {
            layers.push_back(own);
        }
    }
    if (layers.size() > lobe_layers_) {
        lobe_layers_ = layers.size();
        longitudinal_ =
            gl::Texture("longitudinal lobes", GL_RGBA32F, glm::ivec2(kSide), 1, static_cast<int>(lobe_layers_));
        azimuthal_ = gl::Texture("azimuthal lobes", GL_RGBA32F, glm::ivec2(kSide), 1, static_cast<int>(lobe_layers_));
    }
    for (int layer = 0; layer < std::ssize(layers); ++layer) {
        glTextureSubImage3D(longitudinal_.id(), 0, 0, 0, layer, kSide, kSide, 1, GL_RGBA, GL_FLOAT,
                            layers[layer]->longitudinal.data());
        glTextureSubImage3D(azimuthal_.id(), 0, 0, 0, layer, kSide, kSide, 1, GL_RGBA, GL_FLOAT,
                            layers[layer]->azimuthal.data());
    }
}

void JoinedStrands::bind() const {
    records_buffer_.bind_for_reading(glsl::STRAND_RECORDS_UNIT);
    guides_.bind_for_reading(glsl::GUIDES_UNIT);
    strands_.bind_for_reading(glsl::STRANDS_UNIT);
    swings.bind_for_reading(glsl::SWINGS_UNIT);
    curves.bind_for_reading(glsl::CURVES_UNIT);
    points.bind_for_reading(glsl::POINTS_UNIT);
    looks.bind_for_reading(glsl::LOOKS_UNIT);
    longitudinal_.bind(glsl::LONGITUDINAL_UNIT);
    azimuthal_.bind(glsl::AZIMUTHAL_UNIT);
}

void JoinedStrands::bind_uniforms(std::size_t surface) const {
    records_buffer_.bind_uniforms(glsl::KIND_BLOCK, surface * sizeof(Record), sizeof(StrandUniforms));
}

void JoinedStrands::begin_roots(std::size_t surface, std::size_t drawn) const {
    roots_target_.bind();
    glViewport(0, places_[surface].first_root_row, glsl::ROOTS_IN_A_ROW, root_rows(drawn));
}

}  // namespace floof
