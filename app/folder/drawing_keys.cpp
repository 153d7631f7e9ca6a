#include "folder/drawing_keys.h"

#include <map>
#include <nlohmann/json.hpp>

#include "avatar/drawing.h"
#include "core/error.h"
#include "core/json_cursor.h"
#include "folder/folder_writer.h"
#include "import/drawing/face_files.h"
#include "import/drawing/make_drawing.h"

namespace floof {
namespace {

constexpr const char* kUprightKey = "upright";
constexpr const char* kCarriesGroomKey = "carry_groom";

/// By a face's name, why its file may not be read.
using RefusedFaces = std::map<std::string, std::string>;

std::vector<DrawingFace> listed_faces(const JsonCursor& pictures, const AvatarSource& source, RefusedFaces& refused) {
    std::vector<DrawingFace> faces;
    for (const auto& [name, file] : pictures.members()) {
        if (file.text().empty()) {
            file.reject(R"(must name a picture's file, as in "talk": "talk.png")");
        }
        try {
            faces.push_back({face_state_of(name), name, source.locate(file.text())});
        } catch (const Error& error) {
            refused[std::string(name)] = error.what();
        }
    }
    return faces;
}

/// A rule is written only where it changes the look, so that most folders need no such key.
void write_drawing_rules(const Drawing& drawing, Json& document) {
    if (has_turned_picture(drawing)) {
        document[kDrawingRulesKey][kUprightKey] = drawing.rules.upright;
    }
    if (drawing.coats.size() > 1) {
        document[kDrawingRulesKey][kCarriesGroomKey] = drawing.rules.carries_groom;
    }
}

}  // namespace

Avatar read_drawing(const std::filesystem::path& plain, const JsonCursor& root, AvatarSource& source) {
    RefusedFaces refused;
    std::vector<DrawingFace> faces =
        root["pictures"] ? listed_faces(root["pictures"], source, refused) : find_faces_beside(plain);
    faces.insert(faces.begin(), {.file = plain});
    const JsonCursor keys = root[kDrawingRulesKey];
    const DrawingRules rules{.upright = keys[kUprightKey].flag(),
                             .carries_groom = keys[kCarriesGroomKey] ? keys[kCarriesGroomKey].flag() : !root["groom"]};
    Avatar avatar = make_drawing(std::move(faces), {.rules = rules});
    if (!refused.empty()) {
        Drawing drawing = *avatar.drawing;
        for (const auto& [name, cause] : refused) {
            avatar.warnings.push_back(cause + " (this face is left out)");
            drawing.unread.push_back(name);
        }
        avatar.drawing = std::make_shared<const Drawing>(std::move(drawing));
    }
    source.model = plain_picture_files(avatar);
    return avatar;
}

void write_named_pictures(FolderWriter& writer, const Avatar& avatar) {
    if (!avatar.drawing) {
        return;
    }
    const Json listed = writer.document().value("pictures", Json::object());
    Json pictures = Json::object();
    // An entry whose picture could not be read stays, so that it works again once the file is back.
    for (const std::string& name : avatar.drawing->unread) {
        if (listed.contains(name)) {
            pictures[name] = listed[name];
        }
    }
    for (const DrawingFace& face : std::span(avatar.drawing->faces).subspan(1)) {
        if (face.bytes) {
            pictures[face.name] =
                writer.add_file(face.file.filename().string(), *face.bytes, FolderWriter::Replace::kOurs);
        }
    }
    // Even if it is empty, or a picture that was taken out of its slot would be found again by its name.
    writer.document()["pictures"] = std::move(pictures);
    write_drawing_rules(*avatar.drawing, writer.document());
}

}  // namespace floof
