// Draws what strands give to the halo. That is blurred, so a few wide ones stand for all, as in the shadow map.

#include "common/coat_buffers.glsl"
#include "effects/glowing_light.glsl"
#include "strands/strands.glsl"

flat out vec4 v_light;

vec4 light_of(int strand) {
    uvec4 where = strand_record(strand, 2);
    ivec3 corners = corners_of(int(where.x));
    vec4 uv_sets = blend_texels(model_uvs, corners, all_weights(where.yz), 1, 0);
    vec4 base = sample_base(base_uv(uv_sets), mat2(0)) * texelFetch(tints, corners.x);
    vec3 light = strands.tip_colour * glowing_light(base.rgb, sample_emission(emissive_uv(uv_sets), mat2(0)), 1.0);
    return vec4(light, 1) * strands.alpha * presence(base.a);
}

void main() {
    const int CORNERS[6] = int[](0, 1, 2, 2, 1, 3);
    int corner = CORNERS[gl_VertexID % 6];
    int strand = gl_VertexID / 6 / strands.pieces;
    int segment = gl_VertexID / 6 % strands.pieces;
    vec3 from = uintBitsToFloat(texelFetch(strand_points, point_index(strand, segment)).xyz);
    vec3 to = uintBitsToFloat(texelFetch(strand_points, point_index(strand, segment + 1)).xyz);
    float along = along_strand(segment + corner / 2);
    vec3 across = unit(cross(to - from, frame.eye - from)) * float(corner % 2 * 2 - 1);
    v_light = light_of(strand);
    gl_Position = project((corner < 2 ? from : to) + across * half_width(strand, along, strands.caster_cut));
}
