#include "avatar/complete_mesh.h"

#include "avatar/morph_directions.h"
#include "avatar/normals.h"
#include "avatar/rest_shape.h"
#include "avatar/tangents.h"

namespace floof {

void complete_mesh(Avatar& avatar) {
    split_mirrored_vertices(avatar);
    const RestShape rest(avatar);
    const Welding welding = complete_normals(avatar.mesh, rest);
    complete_tangents(avatar.mesh, rest, welding);
    complete_morph_directions(avatar, rest, welding);
}

}  // namespace floof
