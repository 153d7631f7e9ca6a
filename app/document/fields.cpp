#include "document/fields.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "avatar/character.h"
#include "avatar/drawing.h"
#include "core/error.h"
#include "core/json_cursor.h"
#include "core/working_copy.h"
#include "document/avatar_name.h"
#include "document/furify_settings.h"
#include "document/made_avatar.h"
#include "document/paint_field.h"
#include "document/stored_fursona.h"
#include "folder/character_file.h"
#include "folder/drawing_keys.h"
#include "folder/folder_writer.h"
#include "folder/given_textures.h"
#include "folder/load_avatar.h"
#include "folder/prop_files.h"
#include "folder/write_model.h"
#include "folder/write_presets.h"
#include "fur/groom_file.h"
#include "fur/strands/census.h"
#include "maker/recipe_file.h"
#include "maker/recipe_tables.h"
#include "material/change_cost.h"
#include "material/sections.h"

namespace floof {
namespace {

using Warnings = std::vector<std::string>;

template <auto Member>
void copy_member(const Document& from, Document& to, Warnings& /*warnings*/) {
    to.*Member = from.*Member;
}

std::string label_if(bool differs, const char* label) {
    return differs ? label : "";
}

/// Reads the value back as its file would be read, so that there is one set of rules.
void check_value(const ParameterInfo& row, const Value& value, std::string_view place) {
    if (value_from_json(row, value_to_json(value), place) != value) {
        fail("{} must be {}", place, describe_allowed(row));
    }
}

void add_image(const std::shared_ptr<const Image>& image, MemoryBlocks& blocks) {
    blocks[image.get()] = image ? image->rgba.size() : 0;
}

// The avatar, with its source, its rest pose and the recipe that it was made from, which must all change together.

std::string avatar_difference(const Document& before, const Document& after) {
    if (before.recipe != after.recipe && before.recipe && after.recipe && *before.recipe != *after.recipe) {
        return recipe_difference(*before.recipe, *after.recipe);
    }
    return label_if(before.avatar != after.avatar, "Avatar");
}

void check_avatar(const Document& document, const Document* before) {
    if (document.recipe && (before == nullptr || before->recipe != document.recipe)) {
        check_recipe(*document.recipe);
    }
}

void copy_avatar(const Document& from, Document& to, Warnings& /*warnings*/) {
    const bool is_same_model = from.source && to.source && same_own_files(from.source->model, to.source->model);
    if (from.recipe && to.source && !is_same_model) {
        to.source = with_made_model_of(*from.source, *to.source);
    } else {
        to.source = is_same_model ? with_given_textures_of(*from.source, *to.source) : from.source;
    }
    to.recipe = from.recipe;
    to.making = from.making;
    to.avatar = from.avatar;
    to.rest = from.rest;
    // These are indexed by its surfaces.
    to.materials = from.materials;
    to.grooms = from.grooms;
    to.furify = from.furify;
}

void write_avatar(FolderWriter& writer, Document& document) {
    document = at_full_detail(std::move(document));
    AvatarSource source = *document.source;
    writer.document()["name"] = avatar_name(document);
    writer.document()["model"] =
        document.recipe ? write_made_model(writer, *document.avatar, source) : write_model(writer, source.model);
    write_stored_recipe(writer, document);
    write_given_textures(writer, source);
    write_named_pictures(writer, *document.avatar);
    document.source = std::make_shared<const AvatarSource>(std::move(source));
}

void measure_avatar(const Document& document, MemoryBlocks& blocks) {
    const Avatar& avatar = *document.avatar;
    std::size_t bytes =
        avatar.mesh.vertices.size() * sizeof(Vertex) + avatar.mesh.indices.size() * sizeof(std::uint32_t);
    for (const Morph& morph : avatar.mesh.morphs) {
        bytes += morph.deltas.size() * sizeof(MorphDelta);
    }
    for (const Image& image : avatar.images) {
        bytes += held_bytes(image);
    }
    blocks[&avatar] = bytes + (avatar.drawing ? avatar.drawing->tile_bytes : 0);
    for (const ModelFile& file : document.source ? std::span(document.source->model) : std::span<const ModelFile>()) {
        blocks[file.bytes.get()] = file.bytes->size();
    }
}

// The surfaces' materials.

std::string material_difference(const Material& before, const Material& after) {
    if (before.file != after.file || is_bare(before) != is_bare(after)) {
        return "Preset";
    }
    if (same_coat(before, after)) {
        return "";
    }
    std::vector<std::string_view> labels;
    for (const MaterialSection& section : material_sections()) {
        for (const MaterialKey& key : section.keys) {
            if (key.get(before) != key.get(after)) {
                labels.push_back(key.row->label);
            }
        }
    }
    return std::string(labels.size() == 1 ? labels.front() : "Fur");
}

std::string surfaces_difference(const Document& before, const Document& after) {
    std::string difference = label_if(before.materials.size() != after.materials.size(), "Preset");
    for (std::size_t surface = 0; surface < before.materials.size() && difference.empty(); ++surface) {
        difference = material_difference(before.materials[surface], after.materials[surface]);
    }
    return difference;
}

void check_material(const Material& material) {
    check_value(reference_height_parameter(), material.reference_height, reference_height_parameter().key);
    for (const MaterialSection& section : material_sections()) {
        for (const MaterialKey& key : section.keys) {
            if (section.is_in(material) && key.row->kind != ValueKind::kFile) {
                check_value(*key.row, key.get(material), key.name);
            }
        }
    }
}

bool differ_only_in_comb(const std::shared_ptr<const SurfaceGroom>& a, const std::shared_ptr<const SurfaceGroom>& b) {
    const auto without_comb = [](GroomPoint point) {
        point.comb = {};
        return point;
    };
    return a == b ||
           (a && b && a->mask == b->mask && std::ranges::equal(a->points, b->points, {}, without_comb, without_comb));
}

void check_surfaces(const Document& document, const Document* before) {
    const std::size_t surfaces = document.avatar->surfaces.size();
    if (document.materials.size() != surfaces || document.grooms.size() != surfaces) {
        fail("{}: needs one material and one groom for each of its {} surfaces", document.avatar->name, surfaces);
    }
    const bool same_avatar = before != nullptr && before->avatar == document.avatar;
    // Counting strands takes milliseconds, so most sliders and the comb do without it.
    bool recount = !same_avatar || !std::ranges::equal(before->grooms, document.grooms, differ_only_in_comb);
    for (std::size_t surface = 0; surface < surfaces; ++surface) {
        const Material& material = document.materials[surface];
        if (!same_avatar || !same_coat(before->materials[surface], material)) {
            check_material(material);
            recount = recount || change_cost(before->materials[surface], material, false) == ChangeCost::kRegrowth;
        }
    }
    if (recount) {
        check_strands(*document.avatar, document.rest, document.materials, document.grooms);
    }
}

void read_surfaces(LoadedAvatar& loaded, Document& document) {
    document.materials = std::move(loaded.materials);
}

void write_surfaces(FolderWriter& writer, Document& document) {
    document.materials = write_presets(writer, *document.source, document.avatar->surfaces, document.materials);
}

void measure_surfaces(const Document& document, MemoryBlocks& blocks) {
    for (const Material& material : document.materials) {
        add_image(material.mask, blocks);
        for (const auto& [key, map] : material.maps) {
            add_image(map, blocks);
        }
    }
}

// The grooms.

void copy_grooms(const Document& from, Document& to, Warnings& warnings) {
    if (from.avatar == to.avatar) {
        to.grooms = from.grooms;
    } else if (has_groom(from.grooms)) {
        to.grooms = parse_groom(encode_groom(*from.avatar, from.grooms), "Your unsaved groom", *to.avatar, warnings);
    } else {
        to.grooms = Grooms(to.avatar->surfaces.size());
    }
}

void read_grooms(LoadedAvatar& loaded, Document& document) {
    const Json name = loaded.source->document->value("groom", Json());
    if (name.is_string()) {
        loaded.grooms = load_groom(loaded.source->locate(name), loaded.avatar, loaded.avatar.warnings);
    } else if (!name.is_null()) {
        fail(R"({}: groom: must be a file's name, such as "groom.bin"; correct it in a text editor)",
             loaded.source->file.string());
    }
    document.grooms = std::move(loaded.grooms);
    document.grooms.resize(loaded.avatar.surfaces.size());
}

void write_grooms(FolderWriter& writer, Document& document) {
    if (has_groom(document.grooms)) {
        writer.document()["groom"] = writer.add_file("groom.bin", encode_groom(*document.avatar, document.grooms));
    } else {
        writer.document().erase("groom");
    }
}

void measure_grooms(const Document& document, MemoryBlocks& blocks) {
    for (const std::shared_ptr<const SurfaceGroom>& groom : document.grooms) {
        if (groom) {
            blocks[groom.get()] = groom->points.size() * sizeof(GroomPoint);
            add_image(groom->mask, blocks);
        }
    }
}

// Furify's settings.

std::string furify_difference(const Document& a, const Document& b) {
    return label_if(a.furify != b.furify && (!a.furify || !b.furify || *a.furify != *b.furify), "Parts");
}

void read_furify_field(LoadedAvatar& loaded, Document& document) {
    const JsonCursor root(*loaded.source->document, loaded.source->file.string(), "correct it in a text editor");
    if (const JsonCursor stored = root[kFurifyKey]) {
        document.furify = std::make_shared<const FurifySettings>(read_furify_settings(stored));
    }
}

void write_furify_field(FolderWriter& writer, Document& document) {
    if (document.furify) {
        write_furify_settings(*document.furify, writer.document()[kFurifyKey]);
    } else {
        writer.document().erase(kFurifyKey);
    }
}

// The character.

std::string character_difference(const Document& a, const Document& b) {
    const bool same = a.character == b.character || (a.character && b.character && *a.character == *b.character);
    return label_if(!same, "Character");
}

void check_character_field(const Document& document, const Document* before) {
    if (document.character && (before == nullptr || before->character != document.character)) {
        check_character(*document.character, *document.avatar);
    }
}

void read_character_field(LoadedAvatar& loaded, Document& document) {
    document.character =
        loaded.character ? loaded.character : std::make_shared<const Character>(default_character(loaded.avatar));
}

void write_character_field(FolderWriter& writer, Document& document) {
    if (document.character) {
        if (Character stored = write_prop_files(writer, *document.character); stored != *document.character) {
            document.character = std::make_shared<const Character>(std::move(stored));
        }
        write_character(*document.character, *document.avatar, writer.document(), [&](const Material& preset) {
            return write_preset(writer, preset).file.lexically_relative(writer.folder()).generic_string();
        });
    }
}

void check_lighting(const Document& document, const Document* before) {
    if (before != nullptr && before->lighting == document.lighting) {
        return;
    }
    for (const Parameter<Lighting>& row : lighting_parameters()) {
        check_value(row, row.get(document.lighting), fmt::format("light.{}", row.key));
    }
}

// The placement.

void check_placement_field(const Document& document, const Document* before) {
    if (before == nullptr || before->placement != document.placement) {
        check_placement(document.placement);
    }
}

void read_placement_field(LoadedAvatar& loaded, Document& document) {
    const JsonCursor root(*loaded.source->document, loaded.source->file.string(), "correct it in a text editor");
    document.placement = read_placement(root[kPlacementKey]);
}

void write_placement_field(FolderWriter& writer, Document& document) {
    if (document.placement != Placement() || writer.document().contains(kPlacementKey)) {
        write_placement(document.placement, writer.document()[kPlacementKey]);
    }
}

constexpr auto kFields = std::to_array<DocumentField>({
    {.key = kAvatarField,
     .difference = avatar_difference,
     .copy = copy_avatar,
     .check = check_avatar,
     .write = write_avatar,
     .measure = measure_avatar},
    {.key = kSurfacesField,
     .difference = surfaces_difference,
     .check = check_surfaces,
     .read = read_surfaces,
     .write = write_surfaces,
     .measure = measure_surfaces},
    {.key = "grooms",
     .difference = [](const Document& a, const Document& b) { return label_if(a.grooms != b.grooms, "Groom"); },
     .copy = copy_grooms,
     .read = read_grooms,
     .write = write_grooms,
     .measure = measure_grooms},
    {.key = kPaintField,
     .difference = paint_difference,
     .copy = copy_member<&Document::paint>,
     .check = check_paint_field,
     .read = read_paint_field,
     .write = write_paint_field,
     .measure = measure_paint},
    {.key = kFurifyKey,
     .difference = furify_difference,
     .copy = copy_member<&Document::furify>,
     .read = read_furify_field,
     .write = write_furify_field},
    {.key = "character",
     .difference = character_difference,
     .copy = copy_member<&Document::character>,
     .check = check_character_field,
     .read = read_character_field,
     .write = write_character_field},
    {.key = "lighting",  // The studio's settings keep it.
     .difference = [](const Document& a, const Document& b) { return label_if(a.lighting != b.lighting, "Lights"); },
     .copy = copy_member<&Document::lighting>,
     .check = check_lighting},
    {.key = "seed",
     .difference = [](const Document& a, const Document& b) { return label_if(a.seed != b.seed, "Seed"); },
     .copy = copy_member<&Document::seed>},
    {.key = kPlacementKey,
     .difference = [](const Document& a,
                      const Document& b) { return label_if(a.placement != b.placement, "Placement"); },
     .copy = copy_member<&Document::placement>,
     .check = check_placement_field,
     .read = read_placement_field,
     .write = write_placement_field},
});

/// Stands for any member in an aggregate's initialiser, so that the members can be counted.
struct AnyMember {
    template <typename Type>
    operator Type() const;
};

template <typename... Members>
constexpr std::size_t count_members() {
    if constexpr (requires { Document{Members()..., AnyMember()}; }) {
        return count_members<Members..., AnyMember>();
    } else {
        return sizeof...(Members);
    }
}

constexpr std::size_t kMembersInAvatarsRow = 5;  // avatar, source, rest, recipe and making.
static_assert(count_members() == kFields.size() - 1 + kMembersInAvatarsRow,
              "Each member of Document needs a row in kFields, or undo and autosave would ignore it.");

}  // namespace

std::span<const DocumentField> document_fields() {
    return kFields;
}

}  // namespace floof
