// The groomed shape of a guide. app/fur/strands/guide_curve.cpp does the same for the ropes, and explains it.

#include "strands/colliders.glsl"
#include "strands/strands.glsl"

struct GuidePlace {
    vec3 root;
    vec3 normal;
    vec3 tangent;
    vec3 comb;
    float reach;  // Its length.
    uint near_colliders;
};

vec3 within_cone(vec3 direction, vec3 axis, float least) {
    float cosine = dot(direction, axis);
    least = min(least, 1.0);
    vec3 aside = unit(direction - axis * cosine + 1e-6 * axis.yzx);
    return cosine >= least ? direction : unit(axis * least + aside * sqrt(max(1.0 - least * least, 0.0)));
}

vec3 kept_outside(vec3 direction, vec3 from, int segment, GuidePlace place) {
    float stride = place.reach / float(strands.segments);
    float travelled = stride * float(segment);
    direction = within_cone(direction, place.normal, 0.1 - travelled / (0.1 * frame.avatar_height));
    float gap = (travelled + stride) * (0.1 + min(0.6 * strands.undercoat / place.reach, 0.25));
    for (uint left = place.near_colliders; left != 0u; left &= left - 1u) {
        vec4 ball = colliders[findLSB(left)];
        vec3 outward = from - ball.xyz;
        float away = max(length(outward), 1e-18);
        float spare = away * away - square(min(ball.w, distance(place.root, ball.xyz)) + gap);
        float least = spare > 0.0 && stride * stride > spare ? -sqrt(spare) / away
                                                             : -(spare + stride * stride) / (2.0 * away * stride);
        direction = within_cone(direction, outward / away, least);
    }
    return direction;
}

vec3 first_direction(GuidePlace place) {
    const float FLATTEST = 1.4;
    float combed = length(place.comb);
    float tilt = FLATTEST * max(strands.grow_tangents, strands.lean * min(combed, 1.0));
    return place.normal * cos(tilt) + (combed > 0.05 ? place.comb / combed : place.tangent) * sin(tilt);
}

vec3 next_direction(vec3 direction, vec3 from, int segment, GuidePlace place) {
    vec3 bend = strands.comb * place.comb - vec3(0, strands.gravity * place.reach / strands.height, 0);
    bend *= (segment == 0 ? 1.0 : 2.0) / float(strands.segments);
    return kept_outside(unit(1.00001 * direction + bend), from, segment, place);
}
