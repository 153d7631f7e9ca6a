#include "material/strand_import.h"

#include <algorithm>
#include <map>
#include <pugixml.hpp>

#include "core/error.h"
#include "core/text.h"
#include "material/sections.h"
#include "os/utf8.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

const std::map<std::string, std::string, std::less<>>& keys_by_tag() {
    static const std::map<std::string, std::string, std::less<>> keys = {
        {"strandwidth", "width"},
        {"displacement", "displacement"},
        {"densitymap", "density_map"},
        {"densityfactorguidefurs", "guide_density"},
        {"densityfactorfurstrands", "strand_density"},
        {"heightmap", "height_map"},
        {"heightfactor", "height"},
        {"controlpointsdistance", "control_point_distance"},
        {"positiondeviation", "position_deviation"},
        {"growtangents", "grow_tangents"},
        {"mixmode", "mix_mode"},
        {"priority", "priority"}};
    return keys;
}

std::string tag_of(const pugi::xml_node& node) {
    return to_lower(node.name());
}

std::string text_of(const pugi::xml_node& node) {
    return std::string(trim(node.text().get()));
}

/// Other kinds of mesh have a mix mode and a priority too, and terrains a height map.
bool holds_fur_tags(const pugi::xml_node& node) {
    const std::string plugin = text_of(node.parent().child("plugin"));
    if (tag_of(node) == "params" && plugin.ends_with("loader.furmesh")) {
        return true;
    }
    return std::ranges::any_of(node.children(), [&](const pugi::xml_node& child) {
        const std::string tag = tag_of(child);
        return keys_by_tag().contains(tag) && tag != "mixmode" && tag != "priority" &&
               plugin.find("terrain") == std::string::npos;
    });
}

class FurMeshReader {
public:
    FurMeshReader(std::string_view xml, fs::path file) : xml_(xml), file_(std::move(file)) {
        const pugi::xml_parse_result parsed = document_.load_buffer(xml.data(), xml.size());
        if (!parsed) {
            fail("{}: this is not well-formed XML ({}); correct it", place(parsed.offset), parsed.description());
        }
    }

    ImportedFurMesh read() {
        std::vector<pugi::xml_node> meshes;
        if (holds_fur_tags(document_)) {
            meshes.push_back(document_);
        }
        document_.find_node([&](const pugi::xml_node& node) {
            if (holds_fur_tags(node)) {
                meshes.push_back(node);
            }
            return false;
        });
        if (meshes.empty()) {
            fail("{}: has no fur mesh; it needs tags such as <strandwidth> or <heightfactor>", file_.string());
        }
        const pugi::xml_node object = meshes[0].parent();
        result_.material.name = object.attribute("name").as_string(file_.stem().string().c_str());
        set("enabled", true);
        if (const pugi::xml_node priority = object.child("priority")) {
            read_tag(priority);
        }
        for (const pugi::xml_node& tag : meshes[0].children()) {
            if (tag.type() == pugi::node_element) {
                read_tag(tag);
            }
        }
        for (std::size_t other = 1; other < meshes.size(); ++other) {
            leave_out(meshes[other], "a preset holds one fur mesh, and the first was taken");
        }
        return std::move(result_);
    }

private:
    std::string place(std::ptrdiff_t offset) const {
        const std::string_view before = xml_.substr(0, std::max<std::ptrdiff_t>(offset, 0));
        return fmt::format("{}: line {}", file_.string(), 1 + std::ranges::count(before, '\n'));
    }

    std::string place(const pugi::xml_node& tag) const {
        return fmt::format("{}: <{}>", place(tag.offset_debug()), tag.name());
    }

    void leave_out(const pugi::xml_node& tag, std::string_view why) {
        result_.not_carried_over.push_back(fmt::format("<{}>: {}", tag.name(), why));
    }

    void set(const std::string& key, const Value& value) {
        set_value(result_.material, material_key("strands." + key), value);
    }

    Value value_of(const pugi::xml_node& tag, const std::string& key) const {
        return value_from_text(*material_key("strands." + key).row, text_of(tag), place(tag));
    }

    void read_tag(const pugi::xml_node& tag) {
        const auto known = keys_by_tag().find(tag_of(tag));
        if (known == keys_by_tag().end()) {
            leave_out(tag, tag_of(tag) == "factory" ? "a fur mesh's factory holds no settings"
                                                    : "it is not one of a fur mesh's settings");
            return;
        }
        const std::string& key = known->second;
        if (key.ends_with("_map")) {
            read_map(tag, key);
        } else if (key == "mix_mode") {
            read_mix_mode(tag);
        } else if (key == "priority") {
            read_priority(tag);
        } else if (key == "grow_tangents" && text_of(tag).empty()) {
            set(key, true);
        } else {
            const Value value = value_of(tag, key);
            set(key, value);
            // In a preset, 0 would ask for a size that suits the avatar.
            if (value == Value(0.0F) && (key == "height" || key == "width" || key == "strand_density")) {
                set("enabled", false);
                leave_out(tag, "0 grows nothing, so the strands are switched off");
            }
        }
    }

    /// A map names a texture. A world file may say which file that is, by a path in the engine's own file system.
    void read_map(const pugi::xml_node& tag, const std::string& key) {
        const std::string name = text_of(tag);
        const pugi::xml_node texture = document_.find_node([&](const pugi::xml_node& node) {
            return tag_of(node) == "texture" && name == node.attribute("name").value();
        });
        const fs::path named = os::to_path(texture.child("file") ? text_of(texture.child("file")) : name);
        for (const fs::path& stem : {named.relative_path(), named.filename()}) {
            for (const char* extension : {"", ".png", ".tga", ".jpg", ".jpeg", ".bmp"}) {
                const fs::path picture = (file_.parent_path() / stem).concat(extension);
                if (std::error_code ignored; !fs::is_regular_file(picture, ignored)) {
                    continue;
                }
                try {
                    set(key, picture.string());
                    return;
                } catch (const Error& error) {
                    fail("{}: {}", place(tag), error.what());
                }
            }
        }
        leave_out(tag, fmt::format(R"(there is no picture "{}" beside the file; put it there, or set strands.{})",
                                   named.filename().string(), key));
    }

    void read_mix_mode(const pugi::xml_node& tag) {
        for (const pugi::xml_node& mode : tag.children()) {
            const std::string name = mode.type() == pugi::node_element ? tag_of(mode) : to_lower(trim(mode.value()));
            if (std::ranges::count(material_key("strands.mix_mode").row->choices, name) == 0) {
                leave_out(tag, fmt::format("there is no mix mode like {}", name));
                continue;
            }
            set("mix_mode", name);
            if (name != "alpha") {
                set("alpha", 1.0F);
            } else if (mode.type() == pugi::node_element && !text_of(mode).empty()) {
                set("alpha", 1 - std::get<float>(value_of(mode, "alpha")));  // The tag gives transparency.
            }
        }
    }

    void read_priority(const pugi::xml_node& tag) {
        static const std::map<std::string, std::string> nearest = {
            {"init", "sky"},     {"sky", "sky"},     {"sky2", "sky"},      {"portal", "wall"},
            {"wall", "wall"},    {"wall2", "wall"},  {"object", "object"}, {"object2", "object"},
            {"transp", "alpha"}, {"alpha", "alpha"}, {"final", "final"}};
        if (const auto found = nearest.find(to_lower(text_of(tag))); found != nearest.end()) {
            set("priority", found->second);
        } else {
            leave_out(tag, fmt::format("there is no priority like {}", text_of(tag)));
        }
    }

    std::string_view xml_;
    fs::path file_;
    pugi::xml_document document_;
    ImportedFurMesh result_;
};

}  // namespace

ImportedFurMesh import_fur_mesh(std::string_view xml, const fs::path& file) {
    return FurMeshReader(xml, file).read();
}

}  // namespace floof
