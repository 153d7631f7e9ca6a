#include "document/texture_export.h"

#include "core/error.h"
#include "core/file_names.h"
#include "core/input_limits.h"
#include "core/output_guard.h"
#include "core/png_checksum.h"
#include "document/document_files.h"
#include "document/furify_document.h"
#include "document/painted_document.h"
#include "fur/furify/part_names.h"
#include "fur/painting/linked_picture.h"

namespace floof {
namespace fs = std::filesystem;
namespace {

/// The triangles that Furify takes for nothing but eyes or mouth. Not needed where surfaces are named as both.
std::vector<bool> unnamed_eyes(const std::shared_ptr<const Avatar>& avatar) {
    const auto has_surface = [&](BodyPart part) {
        return std::ranges::any_of(avatar->surfaces,
                                   [&](const Surface& surface) { return part_named(surface.name) == part; });
    };
    if (avatar->drawing || (has_surface(BodyPart::kEyes) && has_surface(BodyPart::kMouth))) {
        return {};
    }
    const Furifier furifier(avatar);
    std::vector<bool> eyes(avatar->mesh.indices.size() / 3);
    for (const bool is_eye : {true, false}) {
        for (const FoundPart& found : furifier.parts().list) {
            if ((found.part == BodyPart::kEyes || found.part == BodyPart::kMouth) == is_eye) {
                std::ranges::for_each(found.triangles, [&](std::uint32_t triangle) { eyes[triangle] = is_eye; });
            }
        }
    }
    return eyes;
}

PictureLink link_to(const fs::path& file, std::string png, const PaintSheet& sheet) {
    return {resolved_path(file), std::make_shared<const std::string>(std::move(png)), !sheet.layout};
}

}  // namespace

std::shared_ptr<const PaintCanvas> make_paint_canvas(const Document& document) {
    // A made fursona's mesh changes with its recipe, while its UVs stay.
    return std::make_shared<const PaintCanvas>(
        document.avatar, paint_of(document),
        PaintCanvas::Options{document.materials, document.recipe != nullptr, unnamed_eyes(document.avatar)});
}

std::size_t main_plan(const PaintCanvas& canvas) {
    const auto coat_area = [&](const PaintCanvas::Plan& plan) {
        float area = 0;
        for (const std::uint32_t triangle : plan.mesh.triangles) {
            area += canvas.is_eye_or_mouth(triangle) ? 0 : glm::length(canvas.skin().welded.area_vector(triangle));
        }
        return area;
    };
    return std::ranges::max_element(canvas.plans(), {}, coat_area) - canvas.plans().begin();
}

fs::path uv_file_beside(const fs::path& texture) {
    return (texture.parent_path() / texture.stem()).concat("_uv.png");
}

bool has_been_painted_on(const fs::path& file) {
    return has_content(file) && !has_intact_checksum(read_file(file, limits::kImageBytes));
}

ExportedTexture export_texture(const Document& document, const PaintCanvas& canvas, std::size_t plan,
                               const fs::path& file, bool force) {
    if (lower_extension(file) != ".png") {
        fail<UsageError>("{}: the texture is a PNG, so its name must end in .png", file.string());
    }
    const std::vector<fs::path> inputs = document_files(document).all();
    for (const fs::path& output : {file, uv_file_beside(file)}) {
        refuse_to_replace_input(output, inputs);
        claim_output(output);
        if (!force && has_been_painted_on(output)) {
            require_force(output, "has been edited since Floof exported it, or is another picture");
        }
    }
    ExportedTexture exported{sheet_for_export(canvas, plan, paint_of(document)), ""};
    const Image colours = sheet_picture(document.avatar, paint_of(document), exported.sheet);
    exported.sheet.link = link_to(file, with_checksum(encode_png(colours)), exported.sheet);
    write_file_atomically(file, *exported.sheet.link.png);
    write_file_over_link(
        uv_file_beside(file),
        with_checksum(encode_png(uv_picture(*document.avatar, exported.sheet, {colours.width, colours.height}))));
    if (exported.sheet.layout) {
        exported.note =
            "The model's UVs overlap or are too small to paint on, so this picture has a layout of Floof's own. It "
            "fits the UVs that an exported model has.";
    }
    return exported;
}

PaintSheet sheet_following(const Document& document, const PaintCanvas& canvas, std::size_t plan,
                           const fs::path& file) {
    PaintSheet sheet = sheet_for_export(canvas, plan, paint_of(document));
    if (sheet.link.png) {
        // Strokes since the export are not in the file, and may have moved the sheet to another layout.
        sheet.link.file = resolved_path(file);
    } else {
        sheet.link = link_to(file, encode_png(sheet_picture(document.avatar, paint_of(document), sheet)), sheet);
    }
    return with_changes_taken_in(*document.avatar, std::move(sheet), read_file(file, limits::kImageBytes));
}

}  // namespace floof
