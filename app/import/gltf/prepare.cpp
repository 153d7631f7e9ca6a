#include "import/gltf/prepare.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include "import/draft.h"
#include "import/gltf/accessor.h"
#include "import/gltf/node_tree.h"

namespace floof {
namespace {

constexpr const char* kDraco = "KHR_draco_mesh_compression";
constexpr int kUint16 = 5123;
constexpr int kUint32 = 5125;
constexpr int kFloat = 5126;
enum Mode { kTriangles = 4, kStrip, kFan };

struct Attribute {
    const char* name;
    std::size_t width;
    const char* type;
};

constexpr std::array<Attribute, 8> kAttributes = {{{"POSITION", 3, "VEC3"},
                                                   {"NORMAL", 3, "VEC3"},
                                                   {"TANGENT", 4, "VEC4"},
                                                   {"TEXCOORD_0", 2, "VEC2"},
                                                   {"TEXCOORD_1", 2, "VEC2"},
                                                   {"COLOR_0", 4, "VEC4"},
                                                   {"JOINTS_0", 4, "VEC4"},
                                                   {"WEIGHTS_0", 4, "VEC4"}}};

/// Older UniVRM writes -1 for an index that is absent.
bool is_set(const JsonCursor& reference) {
    return reference.number(-1) >= 0;
}

std::size_t triangle_count(const GltfFile& file, const JsonCursor& primitive) {
    const JsonCursor positions = primitive["attributes"]["POSITION"];
    const std::size_t mode = primitive["mode"].count(kTriangles);
    if (!positions || mode < kTriangles || mode > kFan) {
        return 0;
    }
    const JsonCursor corners = is_set(primitive["indices"]) ? primitive["indices"] : positions;
    const std::size_t count = corners.element_of(file["accessors"])["count"].count();
    return mode == kTriangles ? count / 3 : std::max<std::size_t>(count, 2) - 2;
}

/// Renumbers the indices from 0 with no gaps, and returns their old values. VRM primitives often share one vertex list.
std::vector<std::uint32_t> keep_used_rows(std::vector<std::uint32_t>& indices) {
    std::vector<std::uint32_t> rows = indices;
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    for (std::uint32_t& index : indices) {
        index = std::ranges::lower_bound(rows, index) - rows.begin();
    }
    return rows;
}

class Preparer {
public:
    explicit Preparer(GltfFile& file) : file_(file), tree_(file) {}

    PreparedGltf prepare() {
        const JsonCursor nodes = file_["nodes"];
        std::size_t triangles = 0;
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            for (const JsonCursor& primitive : shown_primitives(node)) {
                require_triangle_limit(file_.path().string(), triangles += triangle_count(file_, primitive));
            }
        }
        PreparedGltf prepared;
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            add("nodes", write_node(node, prepared.primitives.emplace_back()));
        }
        for (const JsonCursor& skin : file_["skins"].elements()) {
            add("skins", write_skin(skin));
        }
        const std::size_t root = add("nodes", {{"name", "root"}, {"children", tree_.roots}});
        json_["scene"] = add("scenes", {{"nodes", Json::array({root})}});
        prepared.glb = pack();
        return prepared;
    }

private:
    std::vector<JsonCursor> shown_primitives(std::size_t node) const {
        const JsonCursor mesh = file_["nodes"].at(node)["mesh"];
        if (!tree_.shown[node] || !is_set(mesh)) {
            return {};
        }
        std::vector<JsonCursor> primitives = mesh.element_of(file_["meshes"])["primitives"].elements();
        std::erase_if(primitives, [&](const JsonCursor& primitive) { return triangle_count(file_, primitive) == 0; });
        return primitives;
    }

    Json write_node(std::size_t index, std::vector<PreparedPrimitive>& primitives) {
        const JsonCursor source = file_["nodes"].at(index);
        Json node = {{"name", std::to_string(index)}, {"children", tree_.children[index]}};
        for (const auto& [key, size] : {std::pair("matrix", 16), {"translation", 3}, {"rotation", 4}, {"scale", 3}}) {
            if (source[key]) {
                std::vector<float> numbers(size);
                source[key].read_numbers(numbers);
                node[key] = numbers;
            }
        }
        Json written = Json::array();
        for (const JsonCursor& primitive : shown_primitives(index)) {
            written.push_back(write_primitive(primitives.emplace_back(PreparedPrimitive{primitive, {}})));
        }
        if (!written.empty()) {
            node["mesh"] = add("meshes", {{"primitives", written}});
        }
        if (!written.empty() && is_set(source["skin"])) {
            node["skin"] = source["skin"].index_into(file_["skins"]);
        }
        return node;
    }

    Json write_primitive(PreparedPrimitive& primitive) {
        const JsonCursor& source = primitive.source;
        const JsonCursor draco = source["extensions"][kDraco];
        const std::size_t vertex_count = Accessor(file_, source["attributes"]["POSITION"]).count();
        std::vector<std::uint32_t> indices =
            is_set(source["indices"]) ? Accessor(file_, source["indices"]).indices() : first_rows(vertex_count);
        Json written = {{"mode", source["mode"].count(kTriangles)}};
        if (draco) {
            primitive.rows = first_rows(vertex_count);
            written["indices"] = declare(indices.size(), "SCALAR", kUint32);
            written["extensions"][kDraco]["bufferView"] = write_view(file_.view_bytes(draco["bufferView"]));
            json_["extensionsUsed"] = Json::array({kDraco});
        } else {
            primitive.rows = keep_used_rows(indices);
            written["indices"] = write_accessor(indices, 1, "SCALAR", kUint32);
        }
        for (const Attribute& attribute : kAttributes) {
            const JsonCursor reference = source["attributes"][attribute.name];
            if (const JsonCursor packed = draco["attributes"][attribute.name]) {
                written["extensions"][kDraco]["attributes"][attribute.name] = packed.count();
                written["attributes"][attribute.name] = declare_packed(attribute, vertex_count);
            } else if (is_set(reference)) {
                written["attributes"][attribute.name] = write_attribute(attribute, reference, primitive.rows);
            }
        }
        return written;
    }

    /// Draco converts to the type that is declared.
    std::size_t declare_packed(const Attribute& attribute, std::size_t count) {
        return declare(count, attribute.type, attribute.name == std::string_view("JOINTS_0") ? kUint16 : kFloat);
    }

    std::size_t write_attribute(const Attribute& attribute, const JsonCursor& reference,
                                std::span<const std::uint32_t> rows) {
        const std::string_view name = attribute.name;
        Accessor accessor(file_, reference);
        if (name == "COLOR_0" || name == "WEIGHTS_0") {
            accessor.normalized();
        }
        const std::vector<float> numbers = accessor.floats(rows, attribute.width, name == "COLOR_0" ? 1 : 0);
        if (name != "JOINTS_0") {
            return write_accessor(numbers, attribute.width, attribute.type, kFloat);
        }
        std::vector<std::uint16_t> joints(numbers.size());
        std::ranges::transform(numbers, joints.begin(),
                               [](float joint) { return joint >= 0 && joint < 0xFFFF ? joint : 0xFFFF; });
        return write_accessor(joints, attribute.width, attribute.type, kUint16);
    }

    Json write_skin(const JsonCursor& skin) {
        std::vector<std::size_t> joints;
        std::vector<float> matrices;
        for (const JsonCursor& joint : skin["joints"].elements()) {
            const glm::mat4 identity(1);
            joints.push_back(joint.index_into(file_["nodes"]));
            matrices.insert(matrices.end(), glm::value_ptr(identity), glm::value_ptr(identity) + 16);
        }
        if (joints.empty()) {
            return {{"joints", joints}};
        }
        if (is_set(skin["inverseBindMatrices"])) {
            matrices = Accessor(file_, skin["inverseBindMatrices"]).floats(first_rows(joints.size()), 16);
        }
        return {{"joints", joints}, {"inverseBindMatrices", write_accessor(matrices, 16, "MAT4", kFloat)}};
    }

    std::size_t add(const char* list, Json element) {
        json_[list].push_back(std::move(element));
        return json_[list].size() - 1;
    }

    std::size_t write_view(std::string_view bytes) {
        const std::size_t offset = binary_.size();
        binary_.append(bytes).append(-bytes.size() % 4, '\0');
        return add("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
    }

    std::size_t declare(std::size_t count, const char* type, int component_type) {
        return add("accessors", {{"count", count}, {"type", type}, {"componentType", component_type}});
    }

    template <typename Number>
    std::size_t write_accessor(const std::vector<Number>& numbers, std::size_t width, const char* type, int component) {
        const std::size_t view =
            write_view({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)});
        const std::size_t accessor = declare(numbers.size() / width, type, component);
        json_["accessors"][accessor]["bufferView"] = view;
        return accessor;
    }

    std::string pack() {
        const auto word = [](std::uint32_t value) { return std::string(reinterpret_cast<const char*>(&value), 4); };
        json_["asset"]["version"] = "2.0";
        add("buffers", {{"byteLength", binary_.size()}});
        std::string text = json_.dump();
        text.append(-text.size() % 4, ' ');
        return "glTF" + word(2) + word(28 + text.size() + binary_.size()) + word(text.size()) + "JSON" + text +
               word(binary_.size()) + "BIN" + '\0' + binary_;
    }

    GltfFile& file_;
    const NodeTree tree_;
    Json json_;
    std::string binary_;
};

}  // namespace

PreparedGltf prepare_gltf(GltfFile& file) {
    return Preparer(file).prepare();
}

}  // namespace floof
