// How far the skin around a vertex is stretched, and which way in the hair pattern.

#include "common/coat_buffers.glsl"
#include "shells/stretch.glsl"

layout(binding = WEDGES_UNIT) uniform usamplerBuffer wedges;  // As Wedge in app/render/skin/stretch_wedges.h.

const float MOST_STRETCH = 24.0;

// `metric` is the right Cauchy-Green tensor: uu, vv and uv. Skin that is squeezed counts as unchanged, as its hairs only
// crowd together.
vec3 stretch_of(vec3 metric) {
    vec2 deviation = vec2(0.5 * (metric.x - metric.y), metric.z);
    float spread = length(deviation);
    vec2 principal = sqrt(clamp(0.5 * (metric.x + metric.y) + vec2(spread, -spread), 1.0, square(MOST_STRETCH)));
    return encode_stretch(principal, deviation / max(spread, 1e-9));
}

vec3 measure_stretch(int vertex, vec3 root) {
    ivec2 own = surface.first_wedge + ivec2(neighbour_at(4 * vertex + 2), neighbour_at(4 * vertex + 3));
    vec4 sum = vec4(0);
    for (int wedge = own.x; wedge < own.y; ++wedge) {
        mat2 chart_to_edges = mat2(uintBitsToFloat(texelFetch(wedges, 2 * wedge)));
        uvec4 rest = texelFetch(wedges, 2 * wedge + 1);
        ivec2 others = surface.first_index + int(rest.w) / 3 * 3 + (int(rest.w) + ivec2(1, 2)) % 3;
        mat2x3 edges = mat2x3(posed(int(texelFetch(indices, others.x).x)).root.xyz - root,
                              posed(int(texelFetch(indices, others.y).x)).root.xyz - root);
        mat2x3 steps = edges * chart_to_edges;
        vec3 metric = vec3(dot(steps[0], steps[0]), dot(steps[1], steps[1]), dot(steps[0], steps[1]));
        // The chart is not quite true to the skin at rest, so only the change from there counts.
        // Stretched triangles are the ones that show, so each counts by the area that it has now.
        vec3 stretch = stretch_of(vec3(1, 1, 0) + metric - uintBitsToFloat(rest.xyz));
        sum += length(cross(edges[0], edges[1])) * vec4(stretch, 1);
    }
    return sum.xyz / max(sum.w, 1e-30);
}
