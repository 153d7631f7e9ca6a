#include "import/gltf/gltf_file.h"

#include <meshoptimizer.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "core/encoding.h"
#include "core/error.h"
#include "core/files.h"
#include "core/input_limits.h"
#include "core/text.h"
#include "import/linked_files.h"

namespace floof {
namespace {

constexpr const char* kAdvice = "the file is damaged, so export or download it again";

struct GlbChunks {
    std::string_view json;
    std::string_view binary;
};

GlbChunks split_glb(const std::string& file, std::string_view content) {
    const auto slice = [&](std::size_t at, std::size_t length) {
        if (at + length > content.size()) {
            fail("{}: is cut short at {} bytes, where it needs {}; export or download it again", file, content.size(),
                 at + length);
        }
        return content.substr(at, length);
    };
    const auto word = [&](std::size_t at) {
        std::uint32_t value = 0;
        std::memcpy(&value, slice(at, 4).data(), 4);
        return value;
    };
    if (word(4) != 2) {
        fail("{}: is GLB version {}, and Floof reads version 2; export it as glTF 2.0", file, word(4));
    }
    // The header is the magic, the version and the file's length. Each chunk is its length, its type and its body.
    GlbChunks chunks;
    for (std::size_t at = 12; at < word(8) && chunks.binary.empty(); at += 8 + word(at)) {
        const std::string_view type = slice(at + 4, 4);
        const std::string_view body = slice(at + 8, word(at));
        chunks.json = type == "JSON" ? body.substr(0, body.find('\0')) : chunks.json;  // Some exporters pad with NULs.
        chunks.binary = type.starts_with("BIN") ? body : chunks.binary;
    }
    return chunks;
}

void unfilter_meshopt(const JsonCursor& filter, std::string& bytes, std::size_t count, std::size_t stride) {
    const std::string name = filter.text("NONE");
    if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    } else if (name == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (name == "EXPONENTIAL" && stride % 4 == 0) {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    } else if (name != "NONE") {
        filter.reject("is unknown, or does not suit the stride");
    }
}

/// The decoders assert on sizes, so each is checked first.
std::string decode_meshopt(const JsonCursor& packing, std::string_view packed) {
    const std::size_t count = packing["count"].count();
    const std::size_t stride = packing["byteStride"].count();
    if (count * stride > limits::kModelBytes) {
        packing.reject(fmt::format("unpacks to more than the limit of {} MB", limits::kModelBytes >> 20U));
    }
    const std::string mode = packing["mode"].text();
    const auto* source = reinterpret_cast<const unsigned char*>(packed.data());
    const bool is_index_size = stride == 2 || stride == 4;
    std::string bytes(count * stride, '\0');
    int status = -1;
    if (mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0) {
        status = meshopt_decodeVertexBuffer(bytes.data(), count, stride, source, packed.size());
    } else if (mode == "TRIANGLES" && is_index_size && count % 3 == 0) {
        status = meshopt_decodeIndexBuffer(bytes.data(), count, stride, source, packed.size());
    } else if (mode == "INDICES" && is_index_size) {
        status = meshopt_decodeIndexSequence(bytes.data(), count, stride, source, packed.size());
    }
    if (status != 0) {
        packing.reject("cannot be unpacked");
    }
    unfilter_meshopt(packing["filter"], bytes, count, stride);
    return bytes;
}

}  // namespace

GltfFile::GltfFile(std::filesystem::path path, std::string_view content) : path_(std::move(path)) {
    const std::string file = path_.string();
    if (content.starts_with("glTF")) {
        const GlbChunks chunks = split_glb(file, content);
        content = chunks.json;
        binary_chunk_ = chunks.binary;
    } else if (content.substr(0, 64).find('{') == std::string_view::npos) {
        fail("{}: is not a glTF, GLB or VRM file, whatever its name; export or download it again", file);
    }
    json_ = std::make_shared<const Json>(parse_json(content, file, limits::kGltfJsonBytes));
    if (const std::string version = (*this)["asset"]["version"].text("2.0"); !version.starts_with('2')) {
        fail("{}: is glTF {}, and Floof reads glTF 2; export it as glTF 2.0", file, version);
    }
}

JsonCursor GltfFile::operator[](std::string_view key) const {
    return JsonCursor(*json_, path_.string(), kAdvice)[key];
}

std::string_view GltfFile::view_bytes(const JsonCursor& reference) {
    const JsonCursor view = reference.element_of((*this)["bufferViews"]);
    const JsonCursor packing = view["extensions"]["EXT_meshopt_compression"];
    if (!packing) {
        return buffer_range(view);
    }
    const auto unpacked = loaded_.find(view.place());
    return unpacked != loaded_.end() ? unpacked->second : keep(view, decode_meshopt(packing, buffer_range(packing)));
}

std::string_view GltfFile::buffer_range(const JsonCursor& range) {
    const std::string_view buffer = buffer_bytes(range["buffer"]);
    const std::size_t offset = range["byteOffset"].count();
    const std::size_t length = range["byteLength"].count();
    if (offset + length > buffer.size()) {
        range.reject(fmt::format("ends at byte {}, but its buffer has {}", offset + length, buffer.size()));
    }
    return buffer.substr(offset, length);
}

std::string_view GltfFile::buffer_bytes(const JsonCursor& reference) {
    const JsonCursor buffer = reference.element_of((*this)["buffers"]);
    if (!buffer["uri"]) {
        return binary_chunk_;
    }
    if (const auto loaded = loaded_.find(buffer.place()); loaded != loaded_.end()) {
        return loaded->second;
    }
    const std::string uri = buffer["uri"].text();
    if (is_data_uri(uri)) {
        return keep(buffer, decode_data_uri(buffer["uri"]));
    }
    const auto file = find_linked_file(path_, uri_to_link(path_, uri));
    if (!file) {
        fail(R"({}: its data file "{}" is missing; put it next to the model)", path_.string(), uri);
    }
    return keep(buffer, read_file(*file, limits::kModelBytes));
}

std::string_view GltfFile::keep(const JsonCursor& owner, std::string bytes) {
    loaded_bytes_ += bytes.size();
    if (loaded_bytes_ > limits::kModelBytes) {
        fail("{}: its data is larger than the limit of {} MB", path_.string(), limits::kModelBytes >> 20U);
    }
    return loaded_[owner.place()] = std::move(bytes);
}

bool is_data_uri(std::string_view uri) {
    return uri.starts_with("data:");
}

std::string decode_data_uri(const JsonCursor& uri) {
    constexpr std::string_view kMarker = ";base64,";
    const std::string text = uri.text();
    const std::size_t marker = text.find(kMarker);
    if (marker == std::string::npos) {
        uri.reject("is not base64");
    }
    return decode_base64(std::string_view(text).substr(marker + kMarker.size()));
}

std::string uri_to_link(const std::filesystem::path& model, const std::string& uri) {
    std::string link;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        const auto code = uri[at] == '%' && at + 2 < uri.size()
                              ? parse_integer<unsigned char>(uri.substr(at + 1, 2), 16)
                              : std::nullopt;
        link.push_back(code ? static_cast<char>(*code) : uri[at]);
        at += code ? 2 : 0;
    }
    const auto was_moved = [&] { return !find_linked_file(model, link) && find_picture_in_assets(model, uri); };
    return link != uri && (find_linked_file(model, uri) || was_moved()) ? uri : link;
}

}  // namespace floof
