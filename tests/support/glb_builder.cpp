#include "support/glb_builder.h"

#include <algorithm>
#include <glm/gtc/constants.hpp>
#include <nlohmann/json.hpp>

#include "core/transform.h"

namespace floof::test {
namespace {

/// UVs and triangles only; counter-clockwise when u runs right and v down.
Geometry grid(int steps) {
    Geometry geometry;
    const std::uint32_t side = steps + 1;
    for (std::uint32_t at = 0; at < side * side; ++at) {
        const glm::uvec2 cell(at % side, at / side);
        geometry.uvs.push_back(glm::vec2(cell) / static_cast<float>(steps));
        if (cell.x + 1 < side && cell.y + 1 < side) {
            geometry.indices.insert(geometry.indices.end(), {at, at + side, at + 1, at + 1, at + side, at + side + 1});
        }
    }
    return geometry;
}

Json to_json(const glm::vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

}  // namespace

Geometry card(int steps) {
    Geometry geometry = grid(steps);
    for (const glm::vec2& uv : geometry.uvs) {
        geometry.positions.emplace_back(uv.x - 0.5F, 0.5F - uv.y, 0);
        geometry.normals.emplace_back(0, 0, 1);
    }
    return geometry;
}

Geometry sphere(int steps) {
    Geometry geometry = grid(steps);
    for (const glm::vec2& uv : geometry.uvs) {
        const float around = (uv.x - 0.5F) * glm::two_pi<float>();
        const float down = uv.y * glm::pi<float>();
        geometry.normals.emplace_back(std::sin(down) * std::sin(around), std::cos(down),
                                      std::sin(down) * std::cos(around));
        geometry.positions.push_back(geometry.normals.back() / 2.0F);
    }
    return geometry;
}

GlbBuilder::GlbBuilder(const Geometry& geometry, const std::string& material)
    : root_(std::make_shared<Json>(
          Json::parse(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}], "materials": []})"))) {
    mesh(geometry, material);
}

GlbBuilder& GlbBuilder::mesh(const Geometry& geometry, const std::string& material) {
    const Json& materials = (*root_)["materials"];
    const auto named =
        std::find_if(materials.begin(), materials.end(), [&](auto& one) { return one["name"] == material; });
    const auto material_index = named - materials.begin();
    if (named == materials.end()) {
        add("materials", {{"name", material},
                          {"pbrMetallicRoughness", {{"baseColorFactor", {0.5, 0.5, 0.5, 1}}, {"metallicFactor", 0}}}});
    }
    const int index = add("meshes", {{"primitives", Json::array({Json{{"material", material_index}}})}});
    mesh_node_ = node("mesh " + std::to_string(index));
    (*root_)["nodes"][mesh_node_]["mesh"] = index;
    vertex_count_ = geometry.positions.size();

    Bounds bounds;
    std::ranges::for_each(geometry.positions, [&](const glm::vec3& position) { bounds.add(position); });
    attribute("POSITION", vectors(geometry.positions));
    (*root_)["accessors"].back().update({{"min", to_json(bounds.min)}, {"max", to_json(bounds.max)}});
    if (!geometry.normals.empty()) {
        attribute("NORMAL", vectors(geometry.normals));
    }
    if (!geometry.uvs.empty()) {
        attribute("TEXCOORD_0", vectors(geometry.uvs));
    }
    if (!geometry.indices.empty()) {
        primitive()["indices"] = accessor(geometry.indices, 1);
    }
    return *this;
}

int GlbBuilder::node(const std::string& name, int parent, const glm::vec3& translation) {
    const int index = add("nodes", {{"name", name}, {"translation", to_json(translation)}});
    (parent < 0 ? (*root_)["scenes"][0]["nodes"] : (*root_)["nodes"][parent]["children"]).push_back(index);
    node_places_.push_back(parent < 0 ? translation : node_places_[parent] + translation);
    return index;
}

GlbBuilder& GlbBuilder::paint(const glm::vec4& colour) {
    return attribute("COLOR_0", vectors(std::vector(vertex_count_, colour)));
}

GlbBuilder& GlbBuilder::texture(const Image& image) {
    const int source = add("images", {{"bufferView", view(encode_png(image))}, {"mimeType", "image/png"}});
    const int index = add("textures", {{"source", source}});
    const int material = primitive()["material"];
    (*root_)["materials"][material]["pbrMetallicRoughness"] = {{"baseColorTexture", {{"index", index}}},
                                                               {"metallicFactor", 0}};
    return *this;
}

GlbBuilder& GlbBuilder::morph(const std::string& name, const glm::vec3& shift) {
    return morph(name, std::vector(vertex_count_, shift));
}

GlbBuilder& GlbBuilder::morph(const std::string& name, const std::vector<glm::vec3>& shifts) {
    const int positions = vectors(shifts);
    primitive()["targets"].push_back({{"POSITION", positions}});
    (*root_)["meshes"].back()["extras"]["targetNames"].push_back(name);
    return *this;
}

GlbBuilder& GlbBuilder::bind(int node) {
    return bind(std::vector(vertex_count_, node));
}

GlbBuilder& GlbBuilder::bind(const std::vector<int>& node_of_each_vertex) {
    std::vector<int> joints;
    std::vector<float> matrices;
    for (int joint = 0; joint < std::ssize(node_places_); ++joint) {
        const glm::vec3 back = -node_places_[joint];
        joints.push_back(joint);
        matrices.insert(matrices.end(), {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, back.x, back.y, back.z, 1});
    }
    const int skin = add("skins", {{"joints", joints}, {"inverseBindMatrices", accessor(matrices, 16)}});
    (*root_)["nodes"][mesh_node_]["skin"] = skin;
    std::vector<std::uint16_t> slots;
    for (const std::uint16_t joint : node_of_each_vertex) {
        slots.insert(slots.end(), {joint, 0, 0, 0});
    }
    attribute("JOINTS_0", accessor(slots, 4));
    return attribute("WEIGHTS_0", vectors(std::vector(vertex_count_, glm::vec4(1, 0, 0, 0))));
}

GlbBuilder& GlbBuilder::set(const std::string& pointer, std::string_view json) {
    const Json::json_pointer place(pointer);
    if (json == "null") {
        (*root_)[place.parent_pointer()].erase(place.back());
    } else {
        (*root_)[place] = Json::parse(json);
    }
    return *this;
}

GlbBuilder& GlbBuilder::attribute(const std::string& name, int accessor) {
    primitive()["attributes"][name] = accessor;
    return *this;
}

int GlbBuilder::view(std::string_view bytes) {
    const std::size_t offset = binary_.size();
    binary_.append(bytes).append(-bytes.size() % 4, '\0');
    return add("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
}

std::string GlbBuilder::bytes() const {
    Json root = *root_;
    root["buffers"][0]["byteLength"] = binary_.size();
    std::string text = root.dump();
    text.append(-text.size() % 4, ' ');
    std::string file;
    const auto append = [&](std::initializer_list<std::size_t> words) {
        for (const std::uint32_t word : words) {
            file.append(reinterpret_cast<const char*>(&word), 4);
        }
    };
    constexpr std::size_t kGltfTag = 0x46546C67;
    constexpr std::size_t kJsonTag = 0x4E4F534A;
    constexpr std::size_t kBinaryTag = 0x004E4942;
    append({kGltfTag, 2, 28 + text.size() + binary_.size(), text.size(), kJsonTag});
    file += text;
    append({binary_.size(), kBinaryTag});
    return file + binary_;
}

std::filesystem::path GlbBuilder::save(const std::filesystem::path& path) const {
    write_file_atomically(path, bytes(), Durability::kSurvivesCrash);
    return path;
}

template <glm::length_t kWidth>
int GlbBuilder::vectors(const std::vector<glm::vec<kWidth, float>>& rows) {
    return accessor(std::vector<float>(&rows.front().x, &rows.front().x + rows.size() * kWidth), kWidth);
}

int GlbBuilder::add_accessor(std::string_view bytes, int component_type, std::size_t count, int width,
                             bool normalized) {
    const std::string type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + std::to_string(width);
    return add("accessors", {{"bufferView", view(bytes)},
                             {"componentType", component_type},
                             {"count", count},
                             {"type", type},
                             {"normalized", normalized}});
}

int GlbBuilder::add(const char* list, const Json& element) {
    (*root_)[list].push_back(element);
    return static_cast<int>((*root_)[list].size()) - 1;
}

Json& GlbBuilder::primitive() {
    return (*root_)["meshes"].back()["primitives"][0];
}

}  // namespace floof::test
