// The meshlet shader as a console recompiler would emit it: a guest program in registers, run by a
// dispatcher, which exports to shared memory.
shared vec4 exported[1 + VARYINGS][64];
shared uint exportedPrimitives[124];
shared uint allocation;

#define F uintBitsToFloat
#define U floatBitsToUint

void guest() {
    uint s0, s1, s2, s3, s4;
    uint v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14;
    bool exec = true;
    uint pc = 0;
    while (true) {
        switch (pc) {
        case 0:
            s0 = draw.firstMeshlet + gl_WorkGroupID.x;
            s1 = meshlets[s0].firstVertex;
            s2 = meshlets[s0].firstTriangle;
            s3 = meshlets[s0].vertexCount;
            s4 = meshlets[s0].triangleCount;
            v0 = gl_LocalInvocationIndex;
            pc = wasVisible(s0) ? 0x40 : 0x200;
            break;
        case 0x40:
            if (v0 == 0)
                allocation = s3 | s4 << 12;
            exec = v0 < s3;
            pc = 0x58;
            break;
        case 0x58:
            if (exec) {
                v1 = meshletVertices[s1 + v0];
                Shaded shaded = shadeVertex(v1);
                v2 = U(shaded.position.x), v3 = U(shaded.position.y);
                v4 = U(shaded.position.z), v5 = U(shaded.position.w);
                v6 = U(shaded.varyings[0].x), v7 = U(shaded.varyings[0].y);
                v8 = U(shaded.varyings[0].z), v9 = U(shaded.varyings[0].w);
                v10 = U(shaded.varyings[1].x), v11 = U(shaded.varyings[1].y);
                v12 = U(shaded.varyings[1].z), v13 = U(shaded.varyings[1].w);
                exported[0][v0] = F(uvec4(v2, v3, v4, v5));
                exported[1][v0] = F(uvec4(v6, v7, v8, v9));
                exported[2][v0] = F(uvec4(v10, v11, v12, v13));
            }
            s0 = 0;
            pc = 0x140;
            break;
        case 0x140:
            v1 = v0 + s0;
            exec = v1 < s4;
            if (exec) {
                v14 = triangles[s2 + v1];
                exportedPrimitives[v1] = v14 & 0xff | (v14 >> 8 & 0xff) << 10 | (v14 >> 16) << 20;
            }
            s0 += 64;
            if (s0 >= s4)
                return;
            break;
        case 0x200:
            if (v0 == 0)
                allocation = 0;
            return;
        default:
            return;
        }
    }
}
