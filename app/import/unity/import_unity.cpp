#include "import/unity/import_unity.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "core/encoding.h"
#include "core/error.h"
#include "core/file_names.h"
#include "core/input_limits.h"
#include "core/text.h"
#include "import/unity/unity_appearance.h"
#include "import/unity/unity_fur.h"
#include "import/unity/unity_prefab.h"
#include "import/unity/unity_setup.h"
#include "os/utf8.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kRecordFormat = "floof.unity";

class SetupApplier {
public:
    SetupApplier(const fs::path& model, Draft& draft, UnityAssets& assets, const ImportJob& job)
        : draft_(draft),
          assets_(assets),
          job_(job),
          textures_(model, assets, draft.avatar),
          originals_(draft.avatar.surfaces) {}

    /// Returns the surfaces' fur.
    std::map<int, Material> apply(const UnitySetup& setup) {
        std::map<int, std::size_t> next_slot;
        std::vector<Part> shown;
        for (Part& part : draft_.parts) {
            const auto found = setup.find(node_path(draft_.avatar.skeleton, part.node));
            const MeshSetup mesh = found == setup.end() ? MeshSetup() : found->second;
            const std::size_t slot = next_slot[part.node]++;
            if (mesh.hidden) {
                continue;
            }
            part.surface = surface_for(part.surface, slot < mesh.materials.size() ? mesh.materials[slot] : "");
            for (Morph& morph : part.mesh.morphs) {
                morph.rest_weight = mesh.shapes.contains(morph.name) ? mesh.shapes.at(morph.name) : morph.rest_weight;
            }
            shown.push_back(std::move(part));
        }
        draft_.parts = std::move(shown);
        return std::move(fur_);
    }

    /// Whether any surface still shows as the model has it, or lacks a texture that the model may supply.
    bool needs_own_textures() const { return needs_own_textures_; }

private:
    /// The first use of one of the model's materials keeps its surface and its name. Later ones take Unity's names.
    int surface_for(int original, const std::string& guid) {
        const auto [entry, is_new] = surfaces_.try_emplace({original, guid}, original);
        if (!is_new) {
            return entry->second;
        }
        std::vector<Surface>& surfaces = draft_.avatar.surfaces;
        if (!used_originals_.insert(original).second) {
            entry->second = static_cast<int>(surfaces.size());
            surfaces.push_back(originals_[original]);
            if (assets_.has(guid)) {
                surfaces.back().name = os::to_utf8(assets_.project().assets.at(guid).stem());
            }
        }
        job_.report(0.6F, "Reading Unity's materials");
        try {
            if (assets_.has(guid)) {
                read_material(guid, originals_[original].appearance, entry->second);
                return entry->second;
            }
            if (!guid.empty()) {
                fail(R"(The Unity material of "{}" is missing from the avatar's folder)", originals_[original].name);
            }
        } catch (const Error& error) {
            draft_.avatar.warnings.emplace_back(error.what());
        }
        needs_own_textures_ = true;
        return entry->second;
    }

    void read_material(const std::string& guid, const Appearance& own, int surface) {
        Surface& target = draft_.avatar.surfaces[surface];
        if (const auto known = read_.find(guid); known != read_.end()) {
            target.appearance = draft_.avatar.surfaces[known->second].appearance;
            if (fur_.contains(known->second)) {
                fur_[surface] = fur_.at(known->second);
            }
            return;
        }
        const ModelFile file = assets_.read(guid);
        UnityMaterial material = read_unity_material(to_utf8(*file.bytes), file.path);
        inherit_from_parents(material, assets_);
        const UnityShader shader = identify_shader(material, assets_);
        const std::size_t warnings = draft_.avatar.warnings.size();
        target.appearance = unity_appearance(material, shader, own, textures_);
        needs_own_textures_ = needs_own_textures_ || draft_.avatar.warnings.size() > warnings;
        read_[guid] = surface;
        if (shader.is_named("fur") && has_unity_fur(material, shader)) {
            material.values.erase("_Color");  // It is in the surface's own colour.
            fur_[surface] = convert_unity_fur(std::move(material), shader, file.path, assets_).material;
        }
    }

    Draft& draft_;
    UnityAssets& assets_;
    const ImportJob& job_;
    UnityTextures textures_;
    std::vector<Surface> originals_;
    std::set<int> used_originals_;
    std::map<std::pair<int, std::string>, int> surfaces_;
    std::map<std::string, int> read_;  ///< A surface that has each Unity material.
    std::map<int, Material> fur_;
    bool needs_own_textures_ = false;
};

UnityImport apply_setup(const fs::path& model, const UnitySetup& setup, UnityAssets& assets, Draft& draft,
                        const ImportJob& job) {
    SetupApplier applier(model, draft, assets, job);
    std::map<int, Material> fur = applier.apply(setup);
    if (!applier.needs_own_textures()) {
        draft.links.clear();
        std::erase_if(draft.avatar.warnings,
                      [&](const std::string& warning) { return warning.starts_with(model.string() + ": texture \""); });
    }
    return {assets.files(), std::move(fur)};
}

bool changes_anything(const UnitySetup& setup) {
    return std::ranges::any_of(setup, [](const auto& entry) {
        const MeshSetup& mesh = entry.second;
        return mesh.hidden || !mesh.shapes.empty() ||
               std::ranges::count(mesh.materials, "") < std::ssize(mesh.materials);
    });
}

/// Assimp passes on names in whatever encoding the file has, and JSON holds only UTF-8.
std::string record_text(const Json& record) {
    return record.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

UnityImport apply_unity_project(const fs::path& model, Draft& draft, ImportJob& job) {
    ModelFile record = file_beside(model, kUnityRecordSuffix);
    UnityImport result;
    if (std::error_code ignored; fs::exists(record.path, ignored)) {
        record.bytes = std::make_shared<const std::string>(read_file(record.path, limits::kJsonBytes));
        const Json json = parse_json(*record.bytes, record.path.string());
        require_format(json, record.path.string(), kRecordFormat, 1);
        const JsonCursor root(json, record.path.string(), "open the Unity project or its package again");
        UnityAssets assets(root["assets"], model);
        result = apply_setup(model, setup_from_json(root["meshes"]), assets, draft, job);
    } else if (job.searches_surroundings && (!guid_of(model).empty() || !assets_folder_of(model).empty())) {
        UnityAssets assets(scan_unity_project(model));
        const FoundSetup found = find_unity_setup(assets.project(), model, draft, job.prefab,
                                                  [&] { job.report(0.5F, "Reading the Unity project"); });
        if (!changes_anything(found.meshes)) {
            return result;
        }
        job.prefab = found.prefab;
        job.other_prefabs = found.others;
        result = apply_setup(model, found.meshes, assets, draft, job);
        record.bytes = std::make_shared<const std::string>(record_text({{"format", kRecordFormat},
                                                                        {"version", 1},
                                                                        {"meshes", setup_to_json(found.meshes)},
                                                                        {"assets", assets.describe()}}));
    } else {
        return result;
    }
    result.files.push_back(std::move(record));
    return result;
}

std::map<std::string, std::string> unity_guids(const ModelFile& record) {
    const Json links =
        parse_json(*record.bytes, record.link).value(Json::json_pointer("/assets/files"), Json::object());
    std::map<std::string, std::string> guids;
    for (const auto& [guid, link] : links.items()) {
        guids[link.get<std::string>()] = guid;
    }
    return guids;
}

bool unity_records_differ(const ModelFile& one, const ModelFile& other) {
    const Json first = parse_json(*one.bytes, one.link);
    const Json second = parse_json(*other.bytes, other.link);
    for (const char* kind : {"/assets/textures", "/assets/shaders"}) {
        const Json ours = first.value(Json::json_pointer(kind), Json::object());
        const Json theirs = second.value(Json::json_pointer(kind), Json::object());
        for (const auto& [guid, settings] : ours.items()) {
            if (theirs.contains(guid) && theirs.at(guid) != settings) {
                return true;
            }
        }
    }
    return first.value("meshes", Json()) != second.value("meshes", Json());
}

}  // namespace floof
