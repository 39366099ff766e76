layout(location = 0) in vec4 varyings[VARYINGS];
layout(location = 0) out vec4 result;

void main() {
    vec4 sum = vec4(0);
    for (int i = 0; i < VARYINGS; i++)
        sum += varyings[i];
    result = 0.5 + sum * (0.45 / VARYINGS);
}
