// Builds and lights a fin, whose vertices are pairs from root to tip. A fin is small, so its vertices light it enough.

#include "shells/fin.glsl"
#include "shading/hair_colour.glsl"
#include "shading/hair_pattern.glsl"
#include "shells/fin_uniforms.glsl"

out vec4 v_colour;  // Straight alpha.
out float v_own_coat;  // The depth-buffer distance within which shells are its own part of the coat.
out vec4 v_place;   // xy: in the side view of the hairs; z: -1..1 across the fin; w: how tufted it is.

void main() {
    pass_uniforms();
    const int VERTICES = 2 * (FIN_SEGMENTS + 1);
    float along = float(gl_VertexID % VERTICES / 2) / float(FIN_SEGMENTS);
    float side = float(gl_VertexID % 2) * 2.0 - 1.0;

    Fin fin = find_fin(gl_VertexID / VERTICES);
    vec3 normal = unit(blend_corners(fin, posed_texels, 4, 1).xyz);
    vec3 bend = blend_corners(fin, posed_texels, 4, 2).xyz;
    vec4 uv_sets = blend_corners(fin, fixed_texels, 2, 0);
    vec4 tint = HAS_VERTEX_TINT != 0 ? blend_texels(tints, fin.corners, fin.weights, 1, 0) : vec4(1);
    vec4 base = sample_base(base_uv(uv_sets), mat2(0)) * tint;
    SkinColour skin = skin_colour_at(blend_texels(model_uvs, fin.corners, fin.weights, 1, 0), base.rgb, tint.rgb);
    vec4 mask = sample_mask(mask_uv(uv_sets), mat2(0));
    float h = along * mask.a;
    float hair_length = fin.root.w * mask.a;

    // Short fur gets narrow fins, which do not overhang bare skin.
    float half_width = 0.5 * min(fin_width(fin), 1.5 * hair_length);
    vec3 across = cross(unit(normal + 0.6 * bend), unit(frame.eye - fin.root.xyz));
    float side_on = smoothstep(0.3, 0.6, length(across));
    gl_Position = project(hair_point(fin.root, normal, bend, h) + unit(across) * side * half_width);

    // Some fins stand for tufts deeper in the coat, or the outline would be one flat tone.
    float depth = 0.3 * (mask.a - h) + 0.3 * mask.a * fract(fin.random * 97.0);
    CoatLight light = CoatLight(blend_corners(fin, light_texels, 3, 0).rgb, blend_corners(fin, light_texels, 3, 1).rgb,
                                blend_corners(fin, light_texels, 3, 2).rgb);
    vec3 colour = shade_hair(HairPoint(skin, fin.root.w, tip_share_at(mix(0.45, 0.9, along)), depth, 0.0, 0.5), light);
    v_own_coat = 2.0 * fin.root.w * frame.depth_per_pixel * frame.focal_pixels / gl_Position.w;
    v_colour = vec4(colour, fin.alpha * side_on * mask.g * presence(base.a));
    v_place = vec4(fin.random + side * half_width * shell_density / TILE_HAIRS, along, side,
                   tufting(hair_length));
}
