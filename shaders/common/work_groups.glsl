// What this group of a dispatch works on, from WorkGroups in app/render/work_groups.h.

#include "common/bindings.glsl"

layout(binding = WORK_GROUPS_UNIT) uniform usamplerBuffer work_groups;

struct WorkGroup {
    int part;
    int first_item;
    int end;  // Of the part's items.
};

WorkGroup own_group() {
    ivec4 texel = ivec4(texelFetch(work_groups, int(gl_WorkGroupID.x)));
    return WorkGroup(texel.x, texel.y, texel.z);
}
