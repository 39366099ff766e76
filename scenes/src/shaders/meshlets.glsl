struct Meshlet {
    vec4 sphere;
    vec4 cone;
    uint firstVertex;
    uint firstTriangle;
    uint vertexCount;
    uint triangleCount;
};

struct Vertex {
    vec3 position;
    float u;
    vec3 normal;
    float v;
};

layout(binding = 0) readonly buffer Meshlets { Meshlet meshlets[]; };
layout(binding = 1) readonly buffer Vertices { Vertex vertices[]; };
layout(binding = 2) readonly buffer MeshletVertices { uint meshletVertices[]; };
layout(binding = 3) readonly buffer Triangles { uint triangles[]; };
layout(binding = 4) uniform Camera {
    mat4 viewProjection;
    vec4 planes[4];
    vec4 eye;
} camera;

// False if the bounds are outside the frustum, or every triangle within them faces away.
bool isVisible(vec4 sphere, vec4 cone) {
    vec3 sight = sphere.xyz - camera.eye.xyz;
    bool visible = dot(sight, cone.xyz) < cone.w * length(sight) + sphere.w;
    for (int i = 0; i < 4; i++)
        visible = visible && dot(camera.planes[i], vec4(sphere.xyz, 1)) > -sphere.w;
    return visible;
}

uvec3 loadTriangle(uint index) {
    uint bytes = triangles[index];
    return uvec3(bytes, bytes >> 8, bytes >> 16) & 255u;
}
