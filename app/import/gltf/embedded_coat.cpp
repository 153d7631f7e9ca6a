#include "import/gltf/embedded_coat.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/file_names.h"
#include "material/preset_file.h"

namespace floof {
namespace {

JsonCursor own_part(const JsonCursor& extras) {
    return extras.is_object() ? extras[kExtrasKey] : extras.absent();
}

class CoatReader {
public:
    explicit CoatReader(GltfFile& file) : file_(file) {}

    Material read(const JsonCursor& entry) {
        if (!entry["preset"]) {
            return {};
        }
        const auto picture = [&](const std::string& key, const std::string& link) {
            // A path under the model file names no file, so the picture is always saved from memory.
            return PresetPicture{file_.path() / safe_file_name(link), image(entry["pictures"][key])};
        };
        return parse_preset(entry["preset"].json(), entry["preset"].place(), picture);
    }

private:
    std::shared_ptr<const Image> image(const JsonCursor& reference) {
        const JsonCursor source = reference.element_of(file_["images"]);
        std::shared_ptr<const Image>& decoded = images_[reference.count()];
        if (!decoded) {
            if (bytes_ > kMostBytes) {
                source.reject("is one picture too many");
            }
            decoded =
                std::make_shared<const Image>(decode_image(file_.view_bytes(source["bufferView"]), source.place()));
            bytes_ += decoded->rgba.size();
        }
        return decoded;
    }

    static constexpr std::size_t kMostBytes = std::size_t{1} << 30U;

    GltfFile& file_;
    std::map<std::size_t, std::shared_ptr<const Image>> images_;
    std::size_t bytes_ = 0;
};

}  // namespace

bool is_exported_by_floof(const GltfFile& file) {
    return own_part(file["extras"]).is_object();
}

void read_part_groom(const Primitive& primitive, Part& part) {
    if (!primitive.has(kGroomAttribute) || primitive.rows().size() != part.mesh.vertices.size()) {
        return;
    }
    const auto within = [](float number, float most) { return number > 0 ? std::min(number, most) : 0; };
    const std::vector<float> strands = primitive.read(kGroomAttribute, 2);
    const std::vector<float> colours = primitive.has("COLOR_1") ? primitive.read("COLOR_1", 4) : std::vector<float>();
    for (std::size_t at = 0; at < part.mesh.vertices.size(); ++at) {
        constexpr float kMostFactor = 16;
        glm::vec4& colour = part.mesh.vertices[at].colour;
        part.groom.push_back({.comb = glm::vec2(within(colour.r, 1), within(colour.g, 1)) * 2.0F - 1.0F,
                              .length = within(colour.a, 1),
                              .strand_density = within(strands[at * 2], kMostFactor),
                              .strand_height = within(strands[at * 2 + 1], kMostFactor)});
        colour = colours.empty() ? glm::vec4(1) : glm::make_vec4(&colours[at * 4]);
    }
}

std::map<std::string, SurfaceGroom> join_part_grooms(const Draft& draft) {
    std::map<std::string, SurfaceGroom> grooms;
    for (const Part& part : draft.parts) {
        std::vector<GroomPoint>& points = grooms[draft.avatar.surfaces.at(part.surface).name].points;
        points.insert(points.end(), part.groom.begin(), part.groom.end());
    }
    return grooms;
}

void read_embedded_coat(GltfFile& file, const std::map<std::string, SurfaceGroom>& grooms, Avatar& avatar,
                        ImportJob& job) {
    for (const Surface& surface : avatar.surfaces) {
        const auto groom = grooms.find(surface.name);
        const bool fits = groom != grooms.end() && groom->second.points.size() == surface.vertex_count;
        job.grooms.push_back(fits ? std::make_shared<const SurfaceGroom>(groom->second) : nullptr);
    }
    try {
        const JsonCursor own = own_part(file["extras"]);
        require_format(own.json(), own.place(), "floof.export", 1);
        CoatReader reader(file);
        std::vector<Material> materials(avatar.surfaces.size());
        for (const JsonCursor& material : file["materials"].elements()) {
            const auto surface = std::ranges::find(avatar.surfaces, material["name"].text(), &Surface::name);
            if (surface != avatar.surfaces.end()) {
                materials[surface - avatar.surfaces.begin()] = reader.read(own_part(material["extras"]));
            }
        }
        job.materials = std::move(materials);
        job.settings = own["avatar"].is_object() ? std::make_shared<const Json>(own["avatar"].json()) : nullptr;
    } catch (const Error& error) {
        avatar.warnings.push_back(fmt::format("{}; the default fur stands in", error.what()));
    }
}

}  // namespace floof
