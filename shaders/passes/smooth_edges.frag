// Redraws the picture's stair-stepped pixels, by measuring the length of each step (after Reshetov, 2009).
// The depth test limits it to the skin's edges, which resolve.frag marks: hairs are already smooth, and must not be blurred.
// Multisampling would do this too, but it doubles the cost of the fur.

#include "common/math.glsl"
#include "common/picture.glsl"

const int LONGEST_STEP = 10;

vec4 scene_at(vec2 place) {
    return textureLod(scene, place / vec2(textureSize(scene, 0)), 0);
}

float lightness(vec2 place) {
    vec4 colour = scene_at(place);
    return sqrt(luminance(colour.rgb)) + colour.a;
}

// How far the edge between two rows keeps its lightness, and whether it then turns lighter (+) or darker (-).
vec2 follow_edge(vec2 start, vec2 direction, float on_edge, float contrast) {
    float change = 0.0;
    int steps = 0;
    while (steps < LONGEST_STEP && abs(change) < 0.25 * contrast) {
        change = lightness(start + direction * float(++steps)) - on_edge;
    }
    return vec2(steps, change);
}

void main() {
    vec2 place = scene_place();
    float here = lightness(place);
    vec2 across = vec2(0);
    float beyond = here;
    for (int side = 0; side < 4; ++side) {
        vec2 direction = (side < 2 ? vec2(1, 0) : vec2(0, 1)) * float(side % 2 * 2 - 1);
        float neighbour = lightness(place + direction);
        if (abs(neighbour - here) > abs(beyond - here)) {
            beyond = neighbour;
            across = direction;
        }
    }
    float contrast = abs(beyond - here);

    float on_edge = (here + beyond) / 2.0;
    vec2 ends[2];
    for (int side = 0; side < 2; ++side) {
        ends[side] = follow_edge(place + across / 2.0, across.yx * float(2 * side - 1), on_edge, contrast);
    }
    vec2 nearer = ends[0].x < ends[1].x ? ends[0] : ends[1];
    // The true edge crosses this pixel only if the other side takes over at the step's nearer end.
    bool crossed = nearer.y * (beyond - here) > 0.0 || ends[0].x == ends[1].x;
    float share = crossed ? 0.5 - (nearer.x - 0.5) / (ends[0].x + ends[1].x - 1.0) : 0.0;
    // A step one pixel long is part of a diagonal or a corner.
    share = max(share, ends[0].x + ends[1].x < 3.5 ? 0.22 : 0.0);
    write_picture(scene_at(place + across * share * smoothstep(0.03, 0.08, contrast)));
}
