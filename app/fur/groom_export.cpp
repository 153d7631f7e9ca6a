#include "fur/groom_export.h"

namespace floof {

ExportedGroom export_groom(const Avatar& avatar, std::size_t surface, const Material& material,
                           const SurfaceGroom* groom) {
    const Surface& own = avatar.surfaces.at(surface);
    const auto vertices = std::span(avatar.mesh.vertices).subspan(own.first_vertex, own.vertex_count);
    const ShellParams shell = resolved_shell(material, 0);
    ExportedGroom exported{read_groom(vertices, shell, groom), material.mask, shell.mask_uv_set};
    if (groom == nullptr || !groom->mask) {
        return exported;
    }
    const std::vector<std::uint32_t> indices = own_indices(avatar.mesh, own);
    exported.mask = groom->mask;
    exported.mask_uv_set = groom->layout->uv_set;
    if (material.mask && !groom->replaces_preset_mask) {
        Image product = mask_in_layout(*material.mask, shell.mask_uv_set, vertices, indices, *groom);
        multiply_masks(product, *groom->mask, 0, product.height, product);
        exported.mask = std::make_shared<const Image>(std::move(product));
    }
    if (groom->layout->generated) {
        exported.split = split_along_layout(vertices.size(), indices, *groom->layout);
    }
    return exported;
}

}  // namespace floof
