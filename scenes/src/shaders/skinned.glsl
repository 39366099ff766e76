// Four joints and four weights a vertex, a byte each; then each joint now and a frame ago.
layout(binding = 5) readonly buffer Skin { uvec2 skin[]; };
layout(binding = 6) readonly buffer Joints { mat4 joints[][2]; };

struct Shaded {
    vec4 position;
    vec4 varyings[VARYINGS];
};

Shaded shadeVertex(uint index) {
    Vertex vertex = vertices[index];
    uvec2 influence = skin[index];
    vec4 weights = unpackUnorm4x8(influence.y);
    mat4 now = mat4(0), before = mat4(0);
    for (int k = 0; k < 4; k++) {
        uint joint = bitfieldExtract(influence.x, 8 * k, 8);
        now += weights[k] * joints[joint][0];
        before += weights[k] * joints[joint][1];
    }
    vec4 world = now * vec4(vertex.position, 1);
    vec3 normal = normalize(mat3(now) * vertex.normal);
    vec3 tangent = normalize(cross(normal, now[1].xyz));

    // So that every stage of a driver rounds it alike.
    precise Shaded shaded;
    shaded.position = camera.viewProjection * world;
    shaded.varyings[0] = vec4(world.xyz, vertex.u);
    shaded.varyings[1] = vec4(normal, vertex.v);
    shaded.varyings[2] = vec4(tangent, 1);
    shaded.varyings[3] = vec4(cross(normal, tangent), 0);
    shaded.varyings[4] = shaded.position;
    shaded.varyings[5] = camera.viewProjection * (before * vec4(vertex.position, 1));
    shaded.varyings[6] = vec4(normalize(camera.eye.xyz - world.xyz), 0);
    shaded.varyings[7] = weights;
    return shaded;
}
