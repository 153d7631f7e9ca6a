// For each of the coat's own vertices: how the shells around it face the eye, and how far its skin is stretched.

#include "common/compute.glsl"
#include "shells/measure_stretch.glsl"
#include "shells/view.glsl"

void main() {
    int index;
    if (!take_item(index)) {
        return;
    }
    vec4 sum = vec4(0);
    vec4 sum_of_fronts = vec4(0);
    vec4 least = vec4(1);
    float count = 1e-6;
    for (int at = neighbour_at(4 * index), end = neighbour_at(4 * index + 1); at < end; ++at) {
        vec4 facing = texelFetch(triangle_facing, joined_triangle(neighbour_at(at)));
        sum += facing;
        sum_of_fronts += max(facing, 0.0);
        least = min(least, facing);
        ++count;
    }
    vec4 mean = sum / count;
    Posed vertex = posed(index);
    View view = View(sum_of_fronts / count, vec4(0, min(mean.y, min(mean.z, mean.w)), max(mean.y, mean.z), 0),
                     vec4(measure_stretch(index, vertex.root.xyz), min(min(least.x, least.y), min(least.z, least.w))));
    write_view(index, vertex, view, count > 0.5 && sum_of_fronts == vec4(0));
}
