// Covers the viewport if one vertex of the draw is at one corner of one triangle.

layout(triangle_strip, max_vertices = 3) out;
layout(push_constant) uniform Question { int triangle, corner, vertex; };
layout(location = 0) in int number[];

void main() {
    ivec3 corners = ivec3(number[0], number[STEP], number[2 * STEP]);
    if (gl_PrimitiveIDIn != triangle || corners[corner] != vertex)
        return;
    for (int i = 0; i < 3; i++) {
        gl_Position = vec4(i == 1 ? 3 : -1, i == 2 ? 3 : -1, 0.5, 1);
        EmitVertex();
    }
}
