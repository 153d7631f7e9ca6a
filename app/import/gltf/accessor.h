#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "import/gltf/gltf_file.h"

namespace floof {

/// A glTF accessor of any component type: strided, sparse, or all zeros. Making one checks that it fits its data.
class Accessor {
public:
    Accessor(GltfFile& file, const JsonCursor& reference);

    std::size_t count() const { return count_; }

    /// `width` numbers for each of `rows`, which must rise. Columns that the accessor lacks are `filler`.
    std::vector<float> floats(std::span<const std::uint32_t> rows, std::size_t width, float filler = 0) const;

    /// The first column of every row.
    std::vector<std::uint32_t> indices() const;

    /// Reads integers as 0..1 even if the file forgot to say so, as colours and weights must be.
    Accessor& normalized();

private:
    struct Rows {
        std::string_view bytes;  ///< Empty for all zeros.
        std::size_t stride = 0;
        std::size_t component_type = 0;
    };

    static Rows find_rows(GltfFile& file, const JsonCursor& owner, const JsonCursor& component_type, std::size_t width,
                          std::size_t count);
    template <typename Number>
    std::vector<Number> read(std::span<const std::uint32_t> rows, std::size_t width, Number filler) const;

    JsonCursor json_;
    std::size_t count_;
    std::size_t width_;
    bool normalized_;
    Rows dense_;
    std::size_t sparse_count_ = 0;
    Rows sparse_rows_;
    Rows sparse_values_;
};

/// 0, 1, ... count - 1.
std::vector<std::uint32_t> first_rows(std::size_t count);

}  // namespace floof
