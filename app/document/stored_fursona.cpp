#include "document/stored_fursona.h"

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/file_names.h"
#include "core/files.h"
#include "core/input_limits.h"
#include "core/output_guard.h"
#include "export/write_glb.h"
#include "folder/avatar_file.h"
#include "folder/folder_writer.h"
#include "folder/given_textures.h"
#include "folder/write_model.h"
#include "maker/recipe_file.h"
#include "os/utf8.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

constexpr const char* kRecipeFileName = "recipe.json";

/// Of what the file says, so that neither its layout nor a later release's new keys change it.
std::string recipe_checksum(const Json& recipe) {
    return content_fingerprint(recipe.dump(-1, ' ', false, Json::error_handler_t::replace));
}

/// Saves over the file that the recipe was read from, unless that has been damaged since. One that already means the
/// same keeps its comments and layout. Returns the name, and sets `content` to what the file holds.
std::string write_recipe_file(FolderWriter& writer, const Document& document, Json& content) {
    const fs::path own = recipe_file_of(*document.source);
    const std::string text = format_json(content);
    std::string name = (own.empty() ? std::nullopt : name_within(writer.folder(), own)).value_or(kRecipeFileName);
    try {
        const fs::path file = writer.folder() / os::to_path(name);
        const Json there = load_json(file);
        std::vector<std::string> warnings;
        if (recipe_to_json(parse_recipe(there, name, warnings)) == content && writer.can_keep(name)) {
            writer.keep(name);
            content = there;
            return name;
        }
        if (is_same_file(file, own) && writer.can_put(name, text, FolderWriter::Replace::kAnything)) {
            writer.put(name, text);
            return name;
        }
    } catch (const Error&) {
        // There is none, or it is not Floof's to replace.
        return writer.add_file(kRecipeFileName, text, FolderWriter::Replace::kOurs);
    }
    return writer.add_file(kRecipeFileName, text, FolderWriter::Replace::kOurs);
}

void carry_over_unread_recipe(FolderWriter& writer, const AvatarSource& source) {
    const fs::path file = recipe_file_of(source);
    if (has_content(file) && !name_within(writer.folder(), file) && name_within(source.file.parent_path(), file)) {
        writer.document()[kRecipeKey] =
            writer.add_file(kRecipeFileName, read_file(file, limits::kModelBytes), FolderWriter::Replace::kOurs);
    }
}

/// The pictures that the user gave are saved beside the model, so that they can be taken off again.
std::string encode_made_model(const Avatar& avatar, ModelFiles files) {
    if (own_files(files).size() == files.size()) {
        return write_figure_glb(avatar);
    }
    Avatar own = avatar;
    for (const Surface& surface : avatar.surfaces) {
        remove_given_texture(surface.name, own, files);
    }
    return write_figure_glb(own);
}

}  // namespace

fs::path recipe_file_of(const AvatarSource& source) {
    const Json name = source.document->value(kRecipeKey, Json());
    const bool is_named = name.is_string() && !source.file.empty();
    return is_named && source.can_locate(name.get<std::string>()) ? source.locate(name) : fs::path();
}

std::optional<Recipe> read_stored_recipe(LoadedAvatar& loaded, Document& document) {
    const Json name = loaded.source->document->value(kRecipeKey, Json());
    if (!name.is_string() || loaded.source->file.empty() || loaded.avatar.drawing) {
        return std::nullopt;
    }
    try {
        const fs::path file = loaded.source->locate(name);
        const Json json = load_json(file);
        Recipe recipe = parse_recipe(json, os::to_utf8(file), loaded.avatar.warnings);
        if (loaded.source->document->value(kRecipeChecksumKey, Json()) != recipe_checksum(json)) {
            return recipe;
        }
        document.making.recipe = document.recipe = std::make_shared<const Recipe>(std::move(recipe));
    } catch (const Error& error) {
        loaded.avatar.warnings.push_back(
            fmt::format("{}. The file has no effect until that is put right", error.what()));
    }
    return std::nullopt;
}

void write_stored_recipe(FolderWriter& writer, const Document& document) {
    if (!document.recipe) {
        carry_over_unread_recipe(writer, *document.source);
        return;
    }
    Json content = recipe_to_json(*document.recipe);
    const std::string name = write_recipe_file(writer, document, content);
    writer.document()[kRecipeKey] = name;
    writer.document()[kRecipeChecksumKey] = recipe_checksum(content);
}

std::string write_made_model(FolderWriter& writer, const Avatar& avatar, AvatarSource& source) {
    ModelFile& model = source.model.front();
    if (model.bytes->empty()) {
        model.bytes = std::make_shared<const std::string>(encode_made_model(avatar, source.model));
    } else if (own_files(source.model).size() > 1 || !model.bytes->starts_with("glTF") ||
               (name_within(writer.folder(), model.path) && file_holds(model.path, *model.bytes))) {
        return write_model(writer, source.model);  // It is in place already, or the user has put another in its place.
    }
    std::string name = writer.add_file("model.glb", *model.bytes, FolderWriter::Replace::kOurs);
    model.path = writer.folder() / os::to_path(name);
    return name;
}

std::shared_ptr<const AvatarSource> with_made_model_of(const AvatarSource& made, const AvatarSource& place) {
    AvatarSource source = place;
    source.model = made.model;
    if (own_files(made.model).size() == 1 && !place.model.empty()) {
        source.model.front().path = place.model.front().path;
    }
    return std::make_shared<const AvatarSource>(std::move(source));
}

}  // namespace floof
