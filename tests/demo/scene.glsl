// Each knot's rigid placement.
layout(binding = 5) readonly buffer Knots { mat4 knots[]; };
layout(binding = 6) buffer Totals { uint keptMeshlets; };

struct Payload {
    uint knot;
    uint meshlets[32];
};

vec3 sky(vec2 pixel) {
    vec2 p = pixel / vec2(CANVAS);
    float glow = exp(-3.5 * dot(p - vec2(0.5, 0.42), p - vec2(0.5, 0.42)));
    return mix(vec3(0.004, 0.006, 0.016), vec3(0.035, 0.060, 0.130), glow);
}
