// Draws strands as the key light sees them. The shadow map is blurred, so a few wide ones stand for all.

#include "strands/strands.glsl"

out vec2 v_base_uv;

void main() {
    const int CORNERS[6] = int[](0, 1, 2, 2, 1, 3);
    int corner = CORNERS[gl_VertexID % 6];
    int strand = gl_VertexID / 6 / strands.pieces;
    int segment = gl_VertexID / 6 % strands.pieces;
    vec3 from = uintBitsToFloat(texelFetch(strand_points, point_index(strand, segment)).xyz);
    vec3 to = uintBitsToFloat(texelFetch(strand_points, point_index(strand, segment + 1)).xyz);
    float along = along_strand(segment + corner / 2);
    vec3 across = unit(cross(to - from, frame.light_direction[0].xyz)) * float(corner % 2 * 2 - 1);
    // Strands let much of the light through, so they cast with less than their width.
    vec3 position = (corner < 2 ? from : to) + across * 0.6 * half_width(strand, along, strands.caster_cut);
    v_base_uv = vec2(0);
    gl_Position = frame.shadow_projection * vec4(position, 1);
}
