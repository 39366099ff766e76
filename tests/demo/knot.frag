layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) perprimitiveEXT in vec3 albedo;
layout(location = 0) out vec4 result;

void main() {
    vec3 n = normalize(normal);
    vec3 toEye = normalize(camera.eye.xyz - position);
    vec3 toLight = normalize(vec3(-0.5, 0.75, 0.6));
    float diffuse = max(dot(n, toLight), 0.0);
    float gloss = pow(max(dot(n, normalize(toLight + toEye)), 0.0), 70.0);
    float rim = pow(1.0 - max(dot(n, toEye), 0.0), 3.0);
    vec3 color = albedo * (0.10 + 0.05 * n.y + 1.15 * diffuse) + 0.45 * gloss + rim * vec3(0.10, 0.17, 0.32);
    float clarity = exp(-0.125 * max(distance(camera.eye.xyz, position) - 12.0, 0.0));
    result = vec4(mix(sky(gl_FragCoord.xy), color, clarity), 1);
}
