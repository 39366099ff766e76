#version 450
#extension GL_GOOGLE_include_directive : require

layout(triangles_adjacency) in;
const int STEP = 2;

#include "order.glsl"
