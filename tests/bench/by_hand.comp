// Each scene's task and mesh stage as one would write it for a GPU without them, knowing the scene
// and nothing of the layer. These are only compiled, to compare registers.
layout(local_size_x = INVOCATIONS) in;

layout(binding = 8) buffer Survivors { uint survivorCount; uint survivors[]; };
layout(binding = 9) writeonly buffer Outputs { vec4 outputs[][1 + VARYINGS][64]; };
layout(binding = 10) writeonly buffer Primitives { uint primitives[][128]; };

const uint COUNT = 127;

#if STAGE == 0
void main() {
    uint index = draw.firstMeshlet + gl_GlobalInvocationID.x;
    bool visible = isVisible(meshlets[index].sphere, meshlets[index].cone);
    uvec4 ballot = subgroupBallot(visible);
    uint first = 0;
    if (subgroupElect())
        first = atomicAdd(survivorCount, subgroupBallotBitCount(ballot));
    first = subgroupBroadcastFirst(first);
    if (visible)
        survivors[first + subgroupBallotExclusiveBitCount(ballot)] = index;
}
#elif STAGE == 1
void main() {
    uint group = gl_WorkGroupID.x;
    Meshlet meshlet = meshlets[TASK == 1 ? survivors[group] : draw.firstMeshlet + group];
    bool visible = TASK == 1 || wasVisible(draw.firstMeshlet + group);
    if (gl_LocalInvocationIndex == 0)
        primitives[group][COUNT] = visible ? meshlet.triangleCount : 0;
    if (!visible)
        return;
    for (uint i = gl_LocalInvocationIndex; i < meshlet.vertexCount; i += 32) {
        Shaded shaded = shadeVertex(meshletVertices[meshlet.firstVertex + i]);
        outputs[group][0][i] = shaded.position;
        for (int k = 0; k < VARYINGS; k++)
            outputs[group][1 + k][i] = shaded.varyings[k];
    }
    for (uint i = gl_LocalInvocationIndex; i < meshlet.triangleCount; i += 32)
        primitives[group][i] = triangles[meshlet.firstTriangle + i];
}
#else
void main() {
    guest();
    barrier();
    uint group = gl_WorkGroupID.x, lane = gl_LocalInvocationIndex;
    if (lane == 0)
        primitives[group][COUNT] = allocation >> 12;
    if (lane < (allocation & 0xfff))
        for (int k = 0; k <= VARYINGS; k++)
            outputs[group][k][lane] = exported[k][lane];
    for (uint i = lane; i < allocation >> 12; i += 64)
        primitives[group][i] = exportedPrimitives[i];
}
#endif
