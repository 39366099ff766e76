layout(location = 0) in vec4 varyings[VARYINGS];
layout(location = 0) out vec4 result;
#ifdef PUSHED
layout(push_constant) uniform Draw { uint firstMeshlet; } draw;
#endif

void main() {
    vec4 sum = vec4(0);
    for (int i = 0; i < VARYINGS; i++)
        sum += varyings[i];
    result = 0.5 + sum * (0.45 / VARYINGS);
#ifdef PUSHED
    result.g = float(draw.firstMeshlet % 251) / 255;
#endif
}
