// Places each strand's points: between its three guides, drawn toward the middle of its lock, curled and tousled.

#include "common/compute.glsl"
#include "props/clearance.glsl"
#include "strands/colliders.glsl"
#include "strands/strands.glsl"

layout(binding = POINTS_IMAGE) writeonly uniform uimageBuffer out_points;

struct Strand {
    ivec3 curves;
    vec3 weights;
    vec3 root;
    mat3 axes;  // The tangent, the binormal and the normal.
    float length_share;
    uint random;
    int leader;
};

Strand read_strand(int index) {
    uvec4 first = strand_record(index, 0);
    uvec4 second = strand_record(index, 1);
    ivec3 curves = curve_starts(first.xyz);
    vec3 weights = all_weights(second.xy);
    vec3 normal = unit(blend_curves(curves, weights, CURVE_NORMAL));
    vec3 tangent = unit(blend_curves(curves, weights, CURVE_TANGENT));
    return Strand(curves, weights, blend_curves(curves, weights, CURVE_ROOT),
                  mat3(tangent, cross(normal, tangent), normal), uintBitsToFloat(second.z), second.w, int(first.w));
}

// Within a ball of radius 1 that turns with the skin. It is flattened, so that little of it points into the skin.
vec3 stray(Strand strand) {
    vec4 random = random_numbers(strand.random, 1u);
    return strand.axes * (unit(random.xyz - 0.498) * vec3(1, 1, 0.6)) * random.w;
}

// Guides keep out of the colliders, but a strand between two of them may not.
vec3 pushed_out(vec3 point, vec3 root, uint near_colliders) {
    for (uint left = near_colliders; left != 0u; left &= left - 1u) {
        vec4 ball = colliders[findLSB(left)];
        vec3 outward = point - ball.xyz;
        float least = min(square(ball.w), dot(root - ball.xyz, root - ball.xyz));
        point += outward * (sqrt(max(least / max(dot(outward, outward), 1e-30), 1.0)) - 1.0);
    }
    for (int i = 0; i < obstacle_count; ++i) {
        vec4 ball = obstacles[i];
        vec3 outward = point - ball.xyz;
        float root_away = distance(root, ball.xyz);
        float least = ball.w > 0.0 ? min(ball.w, root_away) : -ball.w * smoothstep(-1.6 * ball.w, -2.2 * ball.w, root_away);
        point += outward * max(least / max(length(outward), 1e-15) - 1.0, 0.0);
    }
    return point;
}

// A strand ends where it meets a prop, but a segment with no length would have no direction.
vec3 short_of_props(vec3 from, vec3 to) {
    float way = max(distance(from, to), 1e-20);
    return mix(from, to, max(clearance_of_props(from, way) / way, 0.005));
}

void main() {
    int index;
    if (!take_strand_item(index)) {
        return;
    }
    Strand own = read_strand(index);
    Strand leader = read_strand(own.leader);
    vec4 random = random_numbers(own.random, 0u);
    vec4 lock_random = random_numbers(leader.random, 2u);

    vec3 off_middle = (own.root - leader.root) / strands.clump_width;
    float reach = strands.height * own.length_share;
    reach *= 1.0 - strands.length_variation * (0.45 * lock_random.x + 0.4 * square(random.x));
    // A lock comes to a point because its outer strands end first. A few strands escape it.
    reach *= 1.0 - 0.3 * strands.clump * saturate(length(off_middle));
    float gathered = strands.clump * (1.0 - 0.7 * smoothstep(0.85, 1.0, random.y));
    gathered *= saturate(0.7 * reach / max(distance(own.root, leader.root), 1e-20));
    vec3 strayed = strands.deviation * stray(own) + 0.6 * strands.tousle * stray(leader);
    float curl_radius = 0.16 * strands.curl * inversesqrt(max(strands.curl_turns, 1.0)) * mix(0.7, 1.0, lock_random.z);

    uint near_colliders = colliders_near(own.root, reach * (1.1 + length(strayed) + curl_radius) + gathered * distance(own.root, leader.root));

    vec3 curl_axis = leader.axes[0];
    vec3 last_lock_offset = vec3(0);
    vec3 last_position = own.root;
    for (int point = 0; point <= strands.pieces; ++point) {
        float along = along_strand(point);
        float started = float(point > 0);
        vec3 offset = started * blend_curves(own.curves, own.weights, 2 + guide_point(point));
        vec3 lock_offset = started * blend_curves(leader.curves, leader.weights, 2 + guide_point(point));
        vec3 heading = unit(lock_offset - last_lock_offset);
        last_lock_offset = lock_offset;

        curl_axis = unit(curl_axis - heading * dot(curl_axis, heading));
        float turn = 2.0 * PI * (lock_random.y + strands.curl_turns * along * mix(0.8, 1.0, lock_random.w));
        vec3 coil = (curl_axis * cos(turn) + cross(heading, curl_axis) * sin(turn)) * smoothstep(0.0, 0.4, along);

        float pull = gathered * along * (1.5 - 0.5 * along);
        vec3 position = mix(own.root + reach * offset, leader.root + reach * lock_offset, pull);
        position += reach * (strayed * along * sqrt(along) + curl_radius * coil);

        // For the light, a lock is round, and the strands that grow on its lower side lie under the others.
        vec3 normal = unit(own.axes[2] + 0.25 * offset + 0.5 * strands.clump * off_middle + 0.4 * strands.curl * coil);
        float underneath = strands.clump * saturate(dot(off_middle, heading));
        float depth = saturate(square(1.0 - along) * mix(0.5, 1.0, random.z) + 0.25 * underneath);
        position = pushed_out(position, own.root, near_colliders);
        last_position = prop_count > 0 ? short_of_props(last_position, position) : position;
        imageStore(out_points, point_index(index, point), uvec4(floatBitsToUint(last_position), packSnorm4x8(vec4(normal, depth))));
    }
}
