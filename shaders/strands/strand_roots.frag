// One fragment for each strand; see root_colours.glsl.

#include "common/coat_buffers.glsl"
#include "strands/root_colours.glsl"
#include "strands/strands.glsl"

layout(location = COLOUR_OUTPUT) out uvec4 root;

void main() {
    int strand = (int(gl_FragCoord.y) - strands.first_root_row) * ROOTS_IN_A_ROW + int(gl_FragCoord.x);
    uvec4 where = strand_record(min(strand, strands.drawn - 1), 2);
    ivec3 corners = corners_of(int(where.x));
    vec4 uv_sets = blend_texels(model_uvs, corners, all_weights(where.yz), 1, 0);
    vec4 tint = blend_texels(tints, corners, all_weights(where.yz), 1, 0);
    vec4 base = sample_base(base_uv(uv_sets), mat2(0)) * tint;
    root = pack_root(skin_colour_at(uv_sets, base.rgb, tint.rgb), presence(base.a));
}
