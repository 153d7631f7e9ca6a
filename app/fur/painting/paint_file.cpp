#include "fur/painting/paint_file.h"

#include <algorithm>
#include <glm/glm.hpp>
#include <nlohmann/json.hpp>
#include <set>

#include "core/error.h"
#include "core/file_names.h"
#include "core/json_cursor.h"
#include "os/utf8.h"

namespace floof {
namespace {

constexpr std::string_view kPaintFormat = "floof.paint";
constexpr int kPaintVersion = 1;
constexpr const char* kPaintAdvice =
    "restore it from a copy, or take \"paint\" out of avatar.json to open the avatar without it";

Json colour_json(const glm::vec3& colour) {
    return {colour.r, colour.g, colour.b};
}

Json recolour_json(const Recolour& recolour) {
    Json neighbours = Json::array();
    std::ranges::transform(recolour.neighbours, std::back_inserter(neighbours), colour_json);
    return {{"from", colour_json(recolour.from)},
            {"to", colour_json(recolour.to)},
            {"tolerance", recolour.tolerance},
            {"spares_eyes", recolour.spares_eyes},
            {"surface", recolour.surface},
            {"only_surface", recolour.only_surface},
            {"neighbours", neighbours}};
}

Recolour recolour_from(const JsonCursor& entry) {
    Recolour recolour{.from = entry["from"].vector(glm::vec3(0)),
                      .to = entry["to"].vector(glm::vec3(0)),
                      .tolerance = entry["tolerance"].number(Recolour::kUsualTolerance),
                      .spares_eyes = entry["spares_eyes"].flag(),
                      .surface = entry["surface"].text(),
                      .only_surface = entry["only_surface"].flag()};
    for (const JsonCursor& neighbour : entry["neighbours"].elements()) {
        recolour.neighbours.push_back(neighbour.vector(glm::vec3(0)));
    }
    return recolour;
}

/// Appends the bytes to `data`, and gives their offset and length.
Json add_block(std::string& data, std::string_view bytes) {
    data += bytes;
    return {data.size() - bytes.size(), bytes.size()};
}

std::string_view block_at(const JsonCursor& place, std::string_view data) {
    const std::size_t offset = place.size() == 2 ? place.at(0).count() : data.size() + 1;
    if (offset > data.size() || place.at(1).count() > data.size() - offset) {
        place.reject("lies past the end of the file, which was cut short");
    }
    return data.substr(offset, place.at(1).count());
}

Json sheet_json(const PaintSheet& sheet, const std::filesystem::path& folder, std::string& data) {
    const PaintLayer& layer = sheet.layer;
    Json entry = {{"surfaces", sheet.surfaces},
                  {"size", {layer.size.x, layer.size.y}},
                  {"holds_tint", sheet.holds_tint},
                  {"tiles", Json::array()}};
    for (std::size_t tile = 0; tile < layer.tiles.size(); ++tile) {
        if (layer.tiles[tile]) {
            entry["tiles"].push_back({{"index", tile}, {"png", add_block(data, encode_png(*layer.tiles[tile]))}});
        }
    }
    if (const PaintLayout* layout = sheet.layout.get()) {
        const std::string_view corners(reinterpret_cast<const char*>(layout->corners.data()),
                                       layout->corners.size() * sizeof(glm::vec2));
        entry["layout"] = {
            {"uv_set", layout->uv_set}, {"mesh_hash", layout->mesh_hash}, {"corners", add_block(data, corners)}};
    }
    if (const PictureLink& link = sheet.link; link.png) {
        const std::optional<std::string> name =
            is_elsewhere(link, folder) ? std::nullopt : name_within(folder, link.file);
        entry["link"] = {{"file", name.value_or(os::to_utf8(link.file))},
                         {"in_own_uvs", link.in_own_uvs},
                         {"png", add_block(data, *link.png)}};
    }
    return entry;
}

std::shared_ptr<const PaintLayout> layout_from(const JsonCursor& entry, std::string_view data) {
    const std::string_view bytes = block_at(entry["corners"], data);
    PaintLayout layout{std::vector<glm::vec2>(bytes.size() / sizeof(glm::vec2)), entry["uv_set"].count() == 0 ? 0 : 1,
                       static_cast<std::uint32_t>(entry["mesh_hash"].count())};
    std::ranges::copy(std::as_bytes(std::span(bytes)).first(layout.corners.size() * sizeof(glm::vec2)),
                      std::as_writable_bytes(std::span(layout.corners)).begin());
    if (!std::ranges::all_of(layout.corners, [](glm::vec2 uv) { return std::abs(uv.x) < 2 && std::abs(uv.y) < 2; })) {
        entry["corners"].reject("has a UV outside the picture");
    }
    return std::make_shared<const PaintLayout>(std::move(layout));
}

bool is_absolute_on_other_system_only(std::string_view name) {
    const bool looks_absolute = name.starts_with('/') || name.starts_with(R"(\\)") || name.find(R"(:\)") == 1;
    return looks_absolute && !os::to_path(name).is_absolute();
}

PictureLink link_from(const JsonCursor& entry, const std::filesystem::path& folder, std::string_view data) {
    const std::string name = entry["file"].text();
    const bool stays = leads_to_other_computer(folder, name) || is_absolute_on_other_system_only(name);
    return {.file = stays ? os::to_path(name) : resolved_path(linked_path(folder, name)),
            .png = std::make_shared<const std::string>(block_at(entry["png"], data)),
            .in_own_uvs = entry["in_own_uvs"].flag()};
}

PaintSheet sheet_from(const JsonCursor& entry, const std::filesystem::path& folder, std::string_view data) {
    const glm::vec2 size = entry["size"].vector(glm::vec2(0));
    if (size != glm::clamp(size, 1.0F, static_cast<float>(kLargestPaintLayer))) {
        entry["size"].reject(fmt::format("must be from 1 to {} each way", kLargestPaintLayer));
    }
    PaintSheet sheet{.holds_tint = entry["holds_tint"].flag(), .layer = PaintLayer::clear(size)};
    for (const JsonCursor& name : entry["surfaces"].elements()) {
        sheet.surfaces.push_back(name.text());
    }
    for (const JsonCursor& tile : entry["tiles"].elements()) {
        Image image = decode_image(block_at(tile["png"], data), tile.place());
        if (tile["index"].count() >= sheet.layer.tiles.size() || image.width != kPaintTileSide ||
            image.height != kPaintTileSide) {
            tile.reject("does not fit its sheet");
        }
        sheet.layer.tiles[tile["index"].count()] = shared_tile(std::move(image));
    }
    if (const JsonCursor layout = entry["layout"]) {
        sheet.layout = layout_from(layout, data);
    }
    if (const JsonCursor link = entry["link"]) {
        sheet.link = link_from(link, folder, data);
    }
    return sheet;
}

}  // namespace

bool is_elsewhere(const PictureLink& link, const std::filesystem::path& folder) {
    return !link.file.is_absolute() || leads_to_other_computer(folder, os::to_utf8(link.file));
}

std::string encode_paint(const Paint& paint, const std::filesystem::path& folder) {
    Json header = {
        {"format", kPaintFormat}, {"version", kPaintVersion}, {"recolours", Json::array()}, {"sheets", Json::array()}};
    std::string data;
    std::ranges::transform(paint.recolours, std::back_inserter(header["recolours"]), recolour_json);
    for (const PaintSheet& sheet : paint.sheets) {
        header["sheets"].push_back(sheet_json(sheet, folder, data));
    }
    for (const auto& [surface, eyes] : paint.eyes) {
        header["eyes"][surface] = add_block(data, std::string(eyes.begin(), eyes.end()));
    }
    return header.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n' + data;
}

Paint parse_paint(std::string_view bytes, const std::filesystem::path& file) {
    const std::size_t header_end = bytes.find('\n');
    if (header_end == std::string_view::npos || !bytes.starts_with('{')) {
        fail("{}: is not Floof's paint, or was cut short; {}", file.string(), kPaintAdvice);
    }
    const Json header = parse_json(bytes.substr(0, header_end), file.string());
    require_format(header, file.string(), kPaintFormat, kPaintVersion);
    const JsonCursor root(header, file.string(), kPaintAdvice);
    const std::string_view data = bytes.substr(header_end + 1);
    Paint paint;
    std::ranges::transform(root["recolours"].elements(), std::back_inserter(paint.recolours), recolour_from);
    for (const JsonCursor& sheet : root["sheets"].elements()) {
        paint.sheets.push_back(sheet_from(sheet, file.parent_path(), data));
    }
    for (const auto& [surface, place] : root["eyes"].members()) {
        const std::string_view flags = block_at(place, data);
        paint.eyes[surface] = EyeTriangles(flags.begin(), flags.end());
    }
    try {
        check_paint(paint);
    } catch (const Error& error) {
        root.reject(error.what());
    }
    return paint;
}

Paint load_paint(const std::filesystem::path& file) {
    constexpr std::size_t kLargestPaintFile = std::size_t{1} << 30U;
    return parse_paint(read_file(file, kLargestPaintFile), file);
}

void check_paint(const Paint& paint) {
    if (paint.recolours.size() > Paint::kMostRecolours) {
        fail("there can be no more than {} recolours", Paint::kMostRecolours);
    }
    const auto in_range = [](const glm::vec3& colour) { return colour == glm::clamp(colour, 0.0F, 1.0F); };
    for (const Recolour& recolour : paint.recolours) {
        if (!in_range(recolour.from) || !in_range(recolour.to) || !in_range(glm::vec3(recolour.tolerance)) ||
            !std::ranges::all_of(recolour.neighbours, in_range) || recolour.neighbours.size() > kMostNeighbourColours) {
            fail("a recolour's colours and tolerance must be from 0 to 1, with no more than {} neighbours",
                 kMostNeighbourColours);
        }
    }
    std::set<std::string> painted;
    for (const PaintSheet& sheet : paint.sheets) {
        for (const std::string& surface : sheet.surfaces) {
            if (!painted.insert(surface).second) {
                fail(R"(the surface "{}" is on two sheets of paint)", surface);
            }
        }
    }
}

}  // namespace floof
