#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "import/gltf/gltf_file.h"

namespace draco {
class Mesh;
}

namespace floof {

/// One glTF primitive's vertices and indices, unpacked from Draco if need be. VRM primitives often share one long list
/// of vertices, so only those that the indices use are kept.
class Primitive {
public:
    Primitive(GltfFile& file, JsonCursor source);

    const JsonCursor& source() const { return source_; }

    /// 4, 5 or 6: triangles, a strip or a fan.
    std::size_t mode() const;

    const std::vector<std::uint32_t>& indices() const { return indices_; }

    /// For each kept vertex, its row in the file's accessors.
    const std::vector<std::uint32_t>& rows() const { return rows_; }

    bool has(const std::string& attribute) const;

    /// `width` numbers for each kept vertex. Colours and weights come as 0..1, and a colour with no alpha gets 1.
    std::vector<float> read(const std::string& attribute, std::size_t width) const;

private:
    void unpack_draco(const JsonCursor& packing);
    std::vector<float> read_draco(const JsonCursor& id, std::size_t width, float filler) const;

    GltfFile* file_;
    JsonCursor source_;
    std::shared_ptr<const draco::Mesh> unpacked_;
    std::vector<std::uint32_t> indices_;
    std::vector<std::uint32_t> rows_;
};

/// How many triangles a primitive says that it has; 0 for points and lines.
std::size_t stated_triangles(const GltfFile& file, const JsonCursor& primitive);

}  // namespace floof
