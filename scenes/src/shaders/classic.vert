layout(location = 0) out vec4 varyings[VARYINGS];

void main() {
    Shaded shaded = shadeVertex(gl_VertexIndex);
    gl_Position = shaded.position;
    varyings = shaded.varyings;
}
