// Presses the posed coat under each ball, and keeps a mark at each vertex, which the coat springs back from.
//
// A vertex has two texels of marks. The first is what it remembers: the lean along its tangent and its binormal, so
// that it follows the skin; how hard it was pressed; and how long ago. The second is what it shows, for the strands:
// the lean in the scene's axes, and the press.

#include "common/coat_buffers.glsl"
#include "common/compute.glsl"
#include "touch/bindings.glsl"
#include "touch/marks.glsl"

// Mirrors TouchUniforms in app/render/touch/touched_coat.h.
layout(std140, binding = KIND_BLOCK) uniform Touches {
    vec4 balls[MOST_TOUCHES];  // w: the radius.
    vec4 paths[MOST_TOUCHES];  // How far each has come since the last frame. w: 1 for one of the avatar's own limbs.
    int count;
    float seconds;  // Since the last frame.
} touches;

layout(location = MARKS_ARE_NEW_LOCATION) uniform bool marks_are_new;
layout(rgba32f, binding = TOUCHED_POSED_IMAGE) uniform imageBuffer posed_image;
layout(rgba32f, binding = MARKS_IMAGE) uniform imageBuffer marks_image;

// On a coarse mesh a small ball would slip between the vertices, so it presses those round it.
float vertex_spacing(int index) {
    int first = neighbour_at(4 * index);
    if (first == neighbour_at(4 * index + 1)) {
        return 0.0;
    }
    ivec3 corners = corners_of(neighbour_at(first));
    vec2 a = fixed_data(corners.x).chart.xy;
    vec2 b = fixed_data(corners.y).chart.xy;
    vec2 c = fixed_data(corners.z).chart.xy;
    return (distance(a, b) + distance(b, c) + distance(c, a)) / 3.0;
}

// The lean and the press from one ball, at a share of its way.
vec4 contact(int touch, float share, vec4 root, vec3 normal, float spacing) {
    vec4 ball = touches.balls[touch];
    vec4 path = touches.paths[touch];
    vec3 away = root.xyz - (ball.xyz - (1.0 - share) * path.xyz);
    float radius = max(ball.w, min(0.6 * spacing, 3.0 * ball.w));
    float press = 1.0 - smoothstep(0.0, root.w + 0.3 * radius, length(away) - radius);
    press *= mix(1.0, smoothstep(0.25, 0.6, -dot(unit(away), normal)), path.w);

    vec3 parting = (away - normal * dot(away, normal)) / (0.5 * radius);
    vec3 velocity = path.xyz / max(touches.seconds * radius, 1e-12);
    vec3 stroke = (velocity - normal * dot(velocity, normal)) / 1.5;
    vec3 lean = parting * inversesqrt(max(dot(parting, parting), 1.0)) + 2.0 * stroke * inversesqrt(max(dot(stroke, stroke), 1.0));
    return vec4(lean * inversesqrt(max(dot(lean, lean), 1.0)), 1) * press;
}

void main() {
    int vertex;
    if (!take_item(vertex)) {
        return;
    }
    int index = joined_vertex(vertex);
    vec4 root = imageLoad(posed_image, 4 * index);
    vec4 normal = imageLoad(posed_image, 4 * index + 1);
    vec4 bend = imageLoad(posed_image, 4 * index + 2);
    vec3 tangent = vec3(normal.w, bend.w, imageLoad(posed_image, 4 * index + 3).w);
    // Some vertices have no tangent, and any axis that turns with the normal will do for them.
    tangent = dot(tangent, tangent) > 0.5 ? tangent : unit(cross(normal.xyz, vec3(0.36, 0.8, 0.48)));
    mat2x3 axes = mat2x3(tangent, cross(normal.xyz, tangent));

    vec4 mark = marks_are_new ? vec4(0) : imageLoad(marks_image, 2 * index) + vec4(0, 0, 0, touches.seconds);
    float spacing = vertex_spacing(vertex);
    vec4 now = vec4(0);
    for (int touch = 0; touch < touches.count; ++touch) {
        // It pressed hardest where it passed nearest, which may have been between the frames.
        vec3 path = touches.paths[touch].xyz;
        float nearest = saturate(1.0 + dot(root.xyz - touches.balls[touch].xyz, path) / max(dot(path, path), 1e-30));
        vec4 passed = contact(touch, nearest, root, normal.xyz, spacing);
        float ago = (1.0 - nearest) * touches.seconds;
        if (passed.w * left_of_mark(ago) > mark.z * left_of_mark(mark.w)) {
            mark = vec4(passed.xyz * axes, passed.w, ago);
        }
        vec4 here = contact(touch, 1.0, root, normal.xyz, spacing);
        now = here.w > now.w ? here : now;
    }
    vec4 shown = vec4(axes * mark.xy, mark.z) * left_of_mark(mark.w);
    // A new stroke turns the old one's hairs before it takes their mark over, or they would snap round.
    shown.xyz = mix(shown.xyz, now.xyz, square(square(saturate(now.w / max(shown.w, 1e-6)))));
    imageStore(marks_image, 2 * index, mark);
    imageStore(marks_image, 2 * index + 1, shown);
    if (shown.w > 0.0) {
        imageStore(posed_image, 4 * index, vec4(root.xyz, root.w * (1.0 - 0.35 * shown.w)));
        imageStore(posed_image, 4 * index + 2, vec4(bend.xyz * (1.0 - 0.8 * shown.w) + 2.6 * shown.xyz, bend.w));
    }
}
