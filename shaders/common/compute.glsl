// For a pass that has one thread for each item of each surface, such as its vertices.

#include "common/surface.glsl"
#include "common/work_groups.glsl"

layout(local_size_x = GROUP_SIZE) in;

// Gives this thread its item, and sets `surface` and the shell_* names for it. False if it has none.
bool take_item(out int item) {
    WorkGroup group = own_group();
    read_surface_record(group.part);
    item = group.first_item + int(gl_LocalInvocationIndex);
    return item < group.end;
}
