#pragma once

#include <fmt/core.h>

#include <map>
#include <string>
#include <vector>

#include "core/image.h"
#include "support/folders.h"

namespace floof::test {

inline constexpr const char* kUnityStandard = "{fileID: 46, guid: 0000000000000000f000000000000000, type: 0}";

/// A GUID that repeats one digit.
inline std::string guid(char digit) {
    return std::string(32, digit);
}

/// Any shader whose GUID starts so.
inline std::string unity_shader(const std::string& start) {
    return fmt::format("{{fileID: 4800000, guid: {:0<32}, type: 3}}", start);
}

inline std::string one_pixel_png(std::uint8_t red, std::uint8_t green, std::uint8_t blue, std::uint8_t alpha = 255) {
    return encode_png({1, 1, {red, green, blue, alpha}});
}

/// A text FBX file with a triangle for each mesh. All have the one material, "Coat", and the shapes "slim" and "blink".
inline std::string text_fbx(const std::vector<std::string>& meshes, const std::string& texture = "") {
    std::string objects = " Material: 1, \"Material::Coat\", \"\" {\n  ShadingModel: \"phong\"\n }\n";
    std::string connections;
    if (!texture.empty()) {
        objects += fmt::format(" Texture: 2, \"Texture::t\", \"\" {{\n  RelativeFilename: \"{}\"\n }}\n", texture);
        connections += " C: \"OP\",2,1, \"DiffuseColor\"\n";
    }
    int id = 0;
    for (const std::string& name : meshes) {
        id += 10;
        objects += fmt::format(R"( Model: {0}0, "Model::{1}", "Mesh" {{
 }}
 Geometry: {0}1, "Geometry::{1}", "Mesh" {{
  Vertices: *9 {{
   a: 0,0,{0},100,0,{0},0,100,{0}
  }}
  PolygonVertexIndex: *3 {{
   a: 0,1,-3
  }}
  LayerElementMaterial: 0 {{
   MappingInformationType: "AllSame"
   ReferenceInformationType: "IndexToDirect"
   Materials: *1 {{
    a: 0
   }}
  }}
  Layer: 0 {{
   LayerElement: {{
    Type: "LayerElementMaterial"
    TypedIndex: 0
   }}
  }}
 }}
 Deformer: {0}2, "Deformer::Shapes", "BlendShape" {{
 }}
)",
                               id, name);
        connections +=
            fmt::format(" C: \"OO\",{0}0,0\n C: \"OO\",{0}1,{0}0\n C: \"OO\",1,{0}0\n C: \"OO\",{0}2,{0}1\n", id);
        for (const auto& [channel, shape] : {std::pair(3, "slim"), std::pair(5, "blink")}) {
            objects += fmt::format(R"( Deformer: {0}{1}, "SubDeformer::{3}", "BlendShapeChannel" {{
 }}
 Geometry: {0}{2}, "Geometry::{3}.{3}", "Shape" {{
  Indexes: *1 {{
   a: 2
  }}
  Vertices: *3 {{
   a: 0,-10,0
  }}
 }}
)",
                                   id, channel, channel + 1, shape);
            connections += fmt::format(" C: \"OO\",{0}{1},{0}2\n C: \"OO\",{0}{2},{0}{1}\n", id, channel, channel + 1);
        }
    }
    return "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\nObjects: {\n" + objects +
           "}\nConnections: {\n" + connections + "}\n";
}

/// A property of a material, for a texture with the GUID of this digit.
inline std::string unity_texture(const std::string& name, char digit, const std::string& scale = "x: 1, y: 1",
                                 const std::string& offset = "x: 0, y: 0") {
    return fmt::format("{}: {{m_Texture: {{fileID: 2800000, guid: {}, type: 3}}, m_Scale: {{{}}}, m_Offset: {{{}}}}}",
                       name, guid(digit), scale, offset);
}

/// `properties` are such as "_Cutoff: 0.5". `field` is one more line of the material's own.
inline std::string unity_material(const std::string& shader, const std::vector<std::string>& properties,
                                  const std::string& field = "") {
    std::string text = fmt::format(
        "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!21 &2100000\nMaterial:\n  m_Name: Coat\n  m_Shader: {}\n  "
        "{}\n"
        "  m_SavedProperties:\n    m_Floats:\n",
        shader, field);
    for (const std::string& property : properties) {
        text += "    - " + property + '\n';
    }
    return text;
}

/// One change that a prefab makes. `value` is a number, or the digit of a material's GUID.
struct PrefabChange {
    std::int64_t target = 0;
    std::string property;
    std::string value;
};

inline std::string prefab_instance(char source, const std::vector<PrefabChange>& changes, std::int64_t id = 77) {
    std::string text =
        fmt::format("%YAML 1.1\n--- !u!1001 &{}\nPrefabInstance:\n  m_Modification:\n    m_Modifications:\n", id);
    for (const PrefabChange& change : changes) {
        text += fmt::format(
            "    - target: {{fileID: {}, guid: {},\n        type: 3}}\n      propertyPath: {}\n      value: {}\n"
            "      objectReference: {{fileID: 2100000, guid: {}, type: 2}}\n",
            change.target, guid(source), change.property, change.value, guid(change.value[0]));
    }
    return text + fmt::format("  m_SourcePrefab: {{fileID: 100100000, guid: {}, type: 3}}\n", guid(source));
}

/// The files of a Unity project. It starts with Fox.fbx (f), whose .meta file maps its material to Fur.mat (a), which
/// has the texture red.png (1).
struct UnityFiles {
    UnityFiles() {
        add("Models/Fox.fbx", 'f', text_fbx({"Body"}), model_settings());
        add("Materials/Fur.mat", 'a', unity_material(kUnityStandard, {unity_texture("_MainTex", '1')}));
        add("Art/red.png", '1', one_pixel_png(200, 0, 0));
    }

    static std::string model_settings() {
        return fmt::format(R"(ModelImporter:
  externalObjects:
  - first:
      type: UnityEngine:Material
      name: Coat
    second: {{fileID: 2100000, guid: {}, type: 2}}
)",
                           guid('a'));
    }

    void add(const std::string& name, char digit, const std::string& bytes, const std::string& settings = "") {
        files["Assets/" + name] = bytes;
        files["Assets/" + name + ".meta"] = fmt::format("fileFormatVersion: 2\nguid: {}\n{}", guid(digit), settings);
    }

    /// Returns the model's path.
    std::string write(const ScratchFolder& folder) const {
        for (const auto& [name, bytes] : files) {
            folder.write(name, bytes);
        }
        return (folder / "Assets/Models/Fox.fbx").string();
    }

    std::map<std::string, std::string> files;
};

}  // namespace floof::test
