#extension GL_EXT_fragment_shader_barycentric : require

// shade.frag, with every varying interpolated by the shader itself, as a console recompiler's are.
layout(location = 0) pervertexEXT in vec4 varyings[][VARYINGS];
layout(location = 0) out vec4 result;

void main() {
    vec4 sum = vec4(0);
    for (int i = 0; i < VARYINGS; i++)
        sum += mat3x4(varyings[0][i], varyings[1][i], varyings[2][i]) * gl_BaryCoordEXT;
    result = 0.5 + sum * (0.45 / VARYINGS);
}
