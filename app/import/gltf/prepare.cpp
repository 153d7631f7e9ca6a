#include "import/gltf/prepare.h"

#include <algorithm>
#include <array>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "import/draft.h"
#include "import/gltf/accessor.h"
#include "import/gltf/node_tree.h"

namespace floof {
namespace {

constexpr int kUint16 = 5123;
constexpr int kUint32 = 5125;
constexpr int kFloat = 5126;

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

class Preparer {
public:
    explicit Preparer(GltfFile& file) : file_(file), tree_(file) {}

    PreparedGltf prepare() {
        const JsonCursor nodes = file_["nodes"];
        std::size_t triangles = 0;
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            for (const JsonCursor& primitive : shown_primitives(node)) {
                require_triangle_limit(file_.path().string(), triangles += stated_triangles(file_, primitive));
            }
        }
        PreparedGltf prepared;
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            add("nodes", write_node(node, prepared.primitives.emplace_back()));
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
        std::erase_if(primitives, [&](const JsonCursor& primitive) { return stated_triangles(file_, primitive) == 0; });
        return primitives;
    }

    Json write_node(std::size_t index, std::vector<Primitive>& primitives) {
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
            written.push_back(write_primitive(primitives.emplace_back(file_, primitive)));
        }
        if (!written.empty()) {
            node["mesh"] = add("meshes", {{"primitives", written}});
        }
        if (!written.empty() && is_set(source["skin"])) {
            node["skin"] = skin_for(source["skin"]);
        }
        return node;
    }

    Json write_primitive(const Primitive& primitive) {
        Json written = {{"mode", primitive.mode()},
                        {"indices", write_accessor(primitive.indices(), 1, "SCALAR", kUint32)}};
        for (const Attribute& attribute : kAttributes) {
            if (primitive.has(attribute.name)) {
                written["attributes"][attribute.name] =
                    write_attribute(attribute, primitive.read(attribute.name, attribute.width));
            }
        }
        return written;
    }

    std::size_t write_attribute(const Attribute& attribute, const std::vector<float>& numbers) {
        if (attribute.name != std::string_view("JOINTS_0")) {
            return write_accessor(numbers, attribute.width, attribute.type, kFloat);
        }
        std::vector<std::uint16_t> joints(numbers.size());
        std::ranges::transform(numbers, joints.begin(),
                               [](float joint) { return joint >= 0 && joint < 0xFFFF ? joint : 0xFFFF; });
        return write_accessor(joints, attribute.width, attribute.type, kUint16);
    }

    std::size_t skin_for(const JsonCursor& reference) {
        const auto [entry, is_new] = skins_.try_emplace(reference.count());
        if (is_new) {
            entry->second = add("skins", write_skin(reference.element_of(file_["skins"])));
        }
        return entry->second;
    }

    Json write_skin(const JsonCursor& skin) {
        if (skin["joints"].size() == 0) {
            skin.reject("has no joints");
        }
        std::vector<std::size_t> joints;
        std::vector<float> matrices;
        for (const JsonCursor& joint : skin["joints"].elements()) {
            const glm::mat4 identity(1);
            joints.push_back(joint.index_into(file_["nodes"]));
            matrices.insert(matrices.end(), glm::value_ptr(identity), glm::value_ptr(identity) + 16);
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

    template <typename Number>
    std::size_t write_accessor(const std::vector<Number>& numbers, std::size_t width, const char* type, int component) {
        const std::size_t size = numbers.size() * sizeof(Number);  // Always a multiple of 4, as glTF needs.
        const std::size_t view =
            add("bufferViews", {{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", size}});
        binary_.append(reinterpret_cast<const char*>(numbers.data()), size);
        return add(
            "accessors",
            {{"bufferView", view}, {"count", numbers.size() / width}, {"type", type}, {"componentType", component}});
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
    std::map<std::size_t, std::size_t> skins_;  ///< From the file's index to the copy's.
};

}  // namespace

PreparedGltf prepare_gltf(GltfFile& file) {
    return Preparer(file).prepare();
}

}  // namespace floof
