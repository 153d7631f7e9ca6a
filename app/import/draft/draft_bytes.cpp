#include "import/draft/draft_bytes.h"

#include <tuple>
#include <type_traits>

namespace floof {
namespace {

auto fields(Node& node) {
    return std::tie(node.name, node.parent, node.rest);
}
auto fields(Surface& surface) {
    return std::tie(surface.name, surface.appearance);
}
auto fields(Image& image) {
    return std::tie(image.width, image.height, image.rgba, image.full_size);
}
auto fields(EncodedImage& image) {
    return std::tie(image.width, image.height, image.bytes);
}
auto fields(Morph& morph) {
    return std::tie(morph.name, morph.rest_weight, morph.deltas);
}
auto fields(Part& part) {
    return std::tie(part.node, part.surface, part.joints, part.groom, part.mask_uvs, part.mesh.vertices,
                    part.mesh.indices, part.mesh.influences, part.mesh.morphs);
}
auto fields(StandIn& stand_in) {
    return std::tie(stand_in.link, stand_in.file);
}
auto fields(Draft& draft) {
    Avatar& avatar = draft.avatar;
    return std::tie(avatar.skeleton.nodes, avatar.surfaces, avatar.images, avatar.warnings, draft.parts, draft.links,
                    draft.stand_ins);
}

/// Calls `copy(address, size)` on each plain piece of `value`. The same walk packs and unpacks.
template <typename Value, typename Copy>
void walk(Value& value, const Copy& copy) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
        copy(&value, sizeof value);
    } else if constexpr (std::is_same_v<Value, std::shared_ptr<const EncodedImage>>) {
        EncodedImage image = value ? *value : EncodedImage();
        walk(image, copy);
        value = image.bytes.empty() ? nullptr : std::make_shared<const EncodedImage>(std::move(image));
    } else if constexpr (requires { value.resize(0); }) {
        std::size_t count = value.size();
        walk(count, copy);
        value.resize(count);
        if constexpr (std::is_trivially_copyable_v<typename Value::value_type>) {
            copy(value.data(), count * sizeof value[0]);
        } else {
            for (auto& element : value) {
                walk(element, copy);
            }
        }
    } else {
        std::apply([&](auto&... field) { (walk(field, copy), ...); }, fields(value));
    }
}

}  // namespace

std::string pack_draft(Draft draft) {
    std::size_t total = 0;
    walk(draft, [&](const void* /*piece*/, std::size_t size) { total += size; });
    std::string bytes;
    bytes.reserve(total + 1);  // So that the caller can add a mark without a copy of it all.
    walk(draft, [&](const void* piece, std::size_t size) { bytes.append(static_cast<const char*>(piece), size); });
    return bytes;
}

Draft unpack_draft(std::string_view bytes) {
    Draft draft;
    walk(draft,
         [&](void* piece, std::size_t size) { bytes.remove_prefix(bytes.copy(static_cast<char*>(piece), size)); });
    return draft;
}

}  // namespace floof
