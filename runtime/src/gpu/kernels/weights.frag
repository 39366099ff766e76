#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_fragment_shader_barycentric : require

// Keeps the right fragments of the triangle that has these corners, in this order. If they are all
// 0, it keeps the wrong fragments of any triangle.

#include "corners.glsl"

layout(push_constant) uniform Question { uvec3 asked; };
layout(location = 0) pervertexEXT in uvec4 bits[];
layout(location = 1) in vec2 inPerspective;
layout(location = 2) noperspective in vec2 onScreen;

void main() {
    uvec3 corners = uvec3(bits[0].x, bits[1].x, bits[2].x);
    mat3x2 places = mat3x2(placeOf(corners.x), placeOf(corners.y), placeOf(corners.z));
    bool right = bits[0] == bitsOf(corners.x) && bits[1] == bitsOf(corners.y)
        && bits[2] == bitsOf(corners.z)
        && distance(places * gl_BaryCoordEXT, inPerspective) < 0.002
        && distance(places * gl_BaryCoordNoPerspEXT, onScreen) < 0.002;
    if (asked == uvec3(0) ? right : !right || corners != asked)
        discard;
}
