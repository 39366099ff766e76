#version 450
#extension GL_GOOGLE_include_directive : require

#include "corners.glsl"

layout(location = 0) out uvec4 bits;
layout(location = 1) out vec2 inPerspective;
layout(location = 2) noperspective out vec2 onScreen;

// Large triangles of both windings, in perspective. The near plane cuts off vertex 1.
void main() {
    uint n = gl_VertexIndex;
    bits = bitsOf(n);
    inPerspective = onScreen = placeOf(n);
    gl_Position = vec4(placeOf(n), n == 1 ? -0.2 : 0.5, 1) * (1 + 0.75 * (n % 3));
}
