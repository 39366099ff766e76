layout(push_constant) uniform Push { uint seed, groups, fan, per_draw, one; } push;

#ifdef SALTED
layout(set = 0, binding = 0) readonly buffer Salt { uint salt; };
#else
const uint salt = 0;
#endif
#ifdef COUNTED
layout(set = 0, binding = 0) buffer MeshRuns { uint mesh_runs[]; };
layout(set = 0, binding = 1) buffer TaskRuns { uint task_runs[]; };
#endif
#ifndef OUTPUTS
#define OUTPUTS 256
#endif
#ifndef PAYLOAD
#define PAYLOAD 1
#endif
#ifndef DRAW_STEP
#define DRAW_STEP 1
#endif
#ifndef VIEW
#define VIEW 0
#endif

#define GROUP (uint(gl_DrawID) / DRAW_STEP * push.per_draw + gl_WorkGroupID.x \
    + gl_NumWorkGroups.x * (gl_WorkGroupID.y + gl_NumWorkGroups.y * gl_WorkGroupID.z))

uint hash(uint group) {
    uint x = group * 0x9e3779b1u + (push.seed + salt + uint(VIEW)) * 0x85ebca6bu;
    x = (x ^ (x >> 15)) * 0x2c1b3c6du;
    x = (x ^ (x >> 12)) * 0x297a2d39u;
    return x ^ (x >> 15);
}

// Corner k of the square that covers a hash's pixel.
vec4 corner(uint hashed, uint k) {
    uint cell = hashed % (CANVAS.x * CANVAS.y);
    return vec4(AT(cell % CANVAS.x + k % 2, cell / CANVAS.x + k / 2).xy, float(hashed >> 24) / 256.0, 1);
}
