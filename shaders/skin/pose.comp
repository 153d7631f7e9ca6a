// Morphs and skins a surface, and works out which way each hair bends. Every later pass reads the result.

#include "common/coat.glsl"
#include "common/compute.glsl"
#include "common/frame.glsl"
#include "skin/bindings.glsl"

// The layouts are those of GpuVertex, GpuDelta and GpuJoint in app/render.
layout(binding = BIND_VERTICES_UNIT) uniform usamplerBuffer bind_vertices;
layout(binding = INFLUENCES_UNIT) uniform usamplerBuffer influences;
layout(binding = MORPH_DELTAS_UNIT) uniform usamplerBuffer morph_deltas;
layout(binding = MORPH_WEIGHTS_UNIT) uniform samplerBuffer morph_weights;
layout(binding = JOINTS_UNIT) uniform samplerBuffer joints;
layout(binding = POSED_IMAGE) writeonly uniform imageBuffer out_posed;

struct BindVertex {
    vec3 position;
    int first_influence;
    vec3 normal;
    int influence_count;
    vec3 fur_normal;
    int first_delta;
    vec3 tangent;
    int delta_count;
    vec2 comb;
    float length_factor;
    float binormal_sign;
};

BindVertex bind_vertex(int index) {
    uvec4 texels[5];
    for (int i = 0; i < 5; ++i) {
        texels[i] = texelFetch(bind_vertices, 5 * index + i);
    }
    vec4 groom = uintBitsToFloat(texels[4]);
    return BindVertex(uintBitsToFloat(texels[0].xyz), int(texels[0].w), uintBitsToFloat(texels[1].xyz), int(texels[1].w),
                      uintBitsToFloat(texels[2].xyz), int(texels[2].w), uintBitsToFloat(texels[3].xyz), int(texels[3].w),
                      groom.xy, groom.z, groom.w);
}

// Each joint has two of these: its matrix, then how far the coat lags it.
mat3x4 joint_rows(int matrix) {
    return mat3x4(texelFetch(joints, 3 * matrix), texelFetch(joints, 3 * matrix + 1), texelFetch(joints, 3 * matrix + 2));
}

// A change of direction is three signed 10-bit numbers, over -2..2.
vec3 unpack_change(uint bits) {
    return 2.0 * vec3(ivec3(bits << 22, bits << 12, bits << 2) >> 22) / 511.0;
}

void apply_morphs(inout BindVertex vertex) {
    for (int i = vertex.first_delta; i < vertex.first_delta + vertex.delta_count; ++i) {
        uvec4 move = texelFetch(morph_deltas, 2 * i);
        uvec4 changes = texelFetch(morph_deltas, 2 * i + 1);
        float weight = texelFetch(morph_weights, int(move.w)).x;
        vertex.position += weight * uintBitsToFloat(move.xyz);
        vertex.normal += weight * unpack_change(changes.x);
        vertex.fur_normal += weight * unpack_change(changes.y);
        vertex.tangent += weight * unpack_change(changes.z);
    }
}

vec3 wind_at(vec3 position) {
    vec3 toward = vec3(sin(radians(shell_wind_direction)), 0, cos(radians(shell_wind_direction)));
    vec3 across = vec3(toward.z, 0, -toward.x);
    vec3 place = vec3(dot(position, toward), position.y, dot(position, across)) / frame.avatar_height;
    // A slow swell and two ripples, all travelling downwind.
    vec3 waves = sin(frame.gust_phases - place * mat3(5, 2, 1, 31, -14, 9, 53, 37, -23));
    float gust = 0.55 + 0.3 * waves.x;
    vec3 ripple = toward * (1.0 + 0.45 * waves.y) + (across * 0.2 + vec3(0, 0.3, 0)) * waves.z;
    return frame.wind_on * shell_wind * gust * ripple;
}

vec3 forces_at(vec3 position, vec3 lag) {
    const float LAG_FOR_FULL_LEAN = 0.02;  // As a share of the avatar's height.
    const float STRONGEST_LAG = 1.5;       // Approached smoothly, so that a jump in tracking only flattens the coat.
    vec3 trailing = shell_inertia * lag / (LAG_FOR_FULL_LEAN * frame.avatar_height);
    trailing *= inversesqrt(1.0 + dot(trailing, trailing) / square(STRONGEST_LAG));
    return vec3(0, -shell_gravity, 0) + trailing + wind_at(position);
}

// The skin pushes back, and harder on hair that already lies flat, so that every layer stays above the one before.
vec3 kept_off_skin(vec3 bend, vec3 normal) {
    float outward = dot(bend, normal);
    float deepest = -0.6 / (1.0 + dot(bend, bend) - square(outward));
    return bend + normal * max(deepest - outward, 0.0);
}

void main() {
    int index;
    if (!take_item(index)) {
        return;
    }
    index += surface.first_vertex;
    BindVertex vertex = bind_vertex(index);
    vertex.first_influence += surface.first_influence;
    vertex.first_delta += surface.first_delta;
    apply_morphs(vertex);

    mat3x4 rows = mat3x4(0);
    vec3 lag = vec3(0);
    for (int i = vertex.first_influence; i < vertex.first_influence + vertex.influence_count; ++i) {
        uvec2 influence = texelFetch(influences, i).xy;
        float weight = uintBitsToFloat(influence.y);
        int joint = surface.first_joint + int(influence.x);
        rows += weight * joint_rows(2 * joint);
        lag += weight * (vec4(vertex.position, 1) * joint_rows(2 * joint + 1));
    }
    vec3 position = vec4(vertex.position, 1) * rows;
    mat3 axes = transpose(mat3(rows));
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float mirror = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;

    vec3 fur_normal = unit(mirror * (cofactors * vertex.fur_normal));
    vec3 tangent = axes * vertex.tangent;
    tangent = unit(tangent - fur_normal * dot(tangent, fur_normal));
    vec3 binormal = cross(fur_normal, tangent) * vertex.binormal_sign * mirror;
    vec2 comb = shell_direction_multiplier * vertex.comb + vec2(shell_comb_u, shell_comb_v);
    vec3 bend = kept_off_skin(comb.x * tangent + comb.y * binormal + forces_at(position, lag), fur_normal);

    imageStore(out_posed, 4 * index, vec4(position, shell_length * vertex.length_factor));
    imageStore(out_posed, 4 * index + 1, vec4(fur_normal, tangent.x));
    imageStore(out_posed, 4 * index + 2, vec4(bend, tangent.y));
    imageStore(out_posed, 4 * index + 3, vec4(unit(mirror * (cofactors * vertex.normal)), tangent.z));
}
