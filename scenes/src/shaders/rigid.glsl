#if TINTED
layout(constant_id = 0) const float tint = 0;
#endif

struct Shaded {
    vec4 position;
    vec4 varyings[VARYINGS];
};

Shaded shadeVertex(uint index) {
    Vertex vertex = vertices[index];
    Shaded shaded;
    shaded.position = camera.viewProjection * vec4(vertex.position, 1);
    shaded.varyings[0] = vec4(vertex.position, vertex.u);
    shaded.varyings[1] = vec4(vertex.normal, vertex.v);
#if TINTED
    shaded.varyings[1].x += tint;
#endif
    return shaded;
}
