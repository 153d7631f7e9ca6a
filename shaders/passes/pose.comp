// Morphs and skins a surface, and works out which way each hair bends. Every later pass reads the result.

#include "common/coat.glsl"
#include "common/compute.glsl"
#include "common/frame.glsl"

// These mirror the structures in app/render: surface_geometry.cpp, surface_source.cpp and gpu_surface.cpp.
struct BindVertex {
    vec3 position;
    uint first_influence;
    vec3 normal;
    uint influence_count;
    vec3 fur_normal;
    uint first_delta;
    vec3 tangent;
    uint delta_count;
    vec2 comb;
    float length_factor;
    float binormal_sign;
};

struct Influence {
    uint joint;
    float weight;
};

// Each change of direction is three signed 10-bit numbers, over -2..2.
struct MorphDelta {
    vec3 position;
    uint morph;
    uvec4 normal_fur_normal_tangent;
};

struct Joint {
    mat3x4 rows;
    mat3x4 lag_rows;
};

layout(std430, binding = 0) writeonly buffer PosedVertices { Posed posed[]; };
layout(std430, binding = 1) readonly buffer BindVertices { BindVertex bind_vertices[]; };
layout(std430, binding = 2) readonly buffer Influences { Influence influences[]; };
layout(std430, binding = 3) readonly buffer MorphDeltas { MorphDelta deltas[]; };
layout(std430, binding = 4) readonly buffer MorphWeights { float morph_weights[]; };
layout(std430, binding = 5) readonly buffer Joints { Joint joints[]; };

vec3 unpack_change(uint bits) {
    return 2.0 * vec3(ivec3(bits << 22, bits << 12, bits << 2) >> 22) / 511.0;
}

void apply_morphs(inout BindVertex vertex) {
    for (uint i = vertex.first_delta; i < vertex.first_delta + vertex.delta_count; ++i) {
        float weight = morph_weights[deltas[i].morph];
        if (weight != 0.0) {
            uvec4 changes = deltas[i].normal_fur_normal_tangent;
            vertex.position += weight * deltas[i].position;
            vertex.normal += weight * unpack_change(changes.x);
            vertex.fur_normal += weight * unpack_change(changes.y);
            vertex.tangent += weight * unpack_change(changes.z);
        }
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

vec3 forces_at(vec3 position, vec3 lag, vec3 normal) {
    const float LAG_FOR_FULL_LEAN = 0.02;  // As a share of the avatar's height.
    const float STRONGEST_LAG = 1.5;       // Approached smoothly, so that a jump in tracking only flattens the coat.
    vec3 trailing = shell_inertia * lag / (LAG_FOR_FULL_LEAN * frame.avatar_height);
    trailing *= inversesqrt(1.0 + dot(trailing, trailing) / square(STRONGEST_LAG));
    vec3 forces = vec3(0, -shell_gravity, 0) + trailing + wind_at(position);
    // The skin pushes back, so that no hair bends into it.
    const float DEEPEST_PUSH = -0.6;
    return forces + normal * max(DEEPEST_PUSH - dot(forces, normal), 0.0);
}

void main() {
    uint index = item_index();
    if (index >= surface.vertex_count) {
        return;
    }
    BindVertex vertex = bind_vertices[index];
    apply_morphs(vertex);

    mat3x4 rows = mat3x4(0);
    vec3 lag = vec3(0);
    for (uint i = vertex.first_influence; i < vertex.first_influence + vertex.influence_count; ++i) {
        Influence influence = influences[i];
        rows += influence.weight * joints[influence.joint].rows;
        lag += influence.weight * (vec4(vertex.position, 1) * joints[influence.joint].lag_rows);
    }
    vec3 position = vec4(vertex.position, 1) * rows;
    mat3 axes = transpose(mat3(rows));
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float mirror = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;

    vec3 fur_normal = unit(mirror * (cofactors * vertex.fur_normal));
    vec3 tangent = axes * vertex.tangent;
    tangent = unit(tangent - fur_normal * dot(tangent, fur_normal));
    vec3 binormal = cross(fur_normal, tangent) * vertex.binormal_sign * mirror;
    vec2 comb = shell_direction_multiplier * vertex.comb;
    vec3 bend = comb.x * tangent + comb.y * binormal + forces_at(position, lag, fur_normal);

    posed[index] = Posed(vec4(position, shell_length * vertex.length_factor), vec4(fur_normal, 0), vec4(bend, 0),
                         vec4(unit(mirror * (cofactors * vertex.normal)), 0));
}
