#pragma once

#include <string>
#include <vector>

#include "avatar/avatar.h"
#include "avatar/surface_groom.h"
#include "import/renamed_picture.h"

namespace floof {

/// One run of triangles with one material, as a file stores it. Normals and tangents that it lacks are zero.
struct Part {
    int node = 0;
    int surface = 0;
    Mesh mesh;                  ///< Its influences index `joints`. They need not sum to 1, and a vertex may have none.
    std::vector<Joint> joints;  ///< Empty without a skin.
    std::vector<GroomPoint> groom;    ///< For each vertex; only a file that Floof exported has any.
    std::vector<glm::vec2> mask_uvs;  ///< Likewise, and only where the mask has a UV set beyond the mesh's two.
};

/// A model as read from its file, before its parts become one mesh.
struct Draft {
    /// Has nodes, images, warnings and a surface for each material, but no mesh, joints or ranges.
    Avatar avatar;
    std::vector<Part> parts;
    std::vector<std::string> links;  ///< The other files that it names, found or not.
    std::vector<StandIn> stand_ins;  ///< For some of those that were not found.
    bool keeps_order = false;        ///< Its vertices and triangles are not to be merged or reordered.
};

/// One joint's weight on one vertex.
struct SkinWeight {
    std::uint32_t vertex = 0;
    Influence influence;
};

/// Gives the mesh its influences, each vertex's in the order given. Weights that are not above zero are dropped.
void set_skin_weights(Mesh& mesh, std::vector<SkinWeight> weights);

/// Gives the vertices that the indices use, in rising order, and makes the indices point into that list.
std::vector<std::uint32_t> compact_indices(std::vector<std::uint32_t>& indices);

/// Throws if a model has more triangles than the limit.
void require_triangle_limit(const std::string& file, std::size_t triangles);

/// Takes mirrored and flattened matrices too. Any shear is lost.
Transform decompose(const glm::mat4& matrix);

}  // namespace floof
