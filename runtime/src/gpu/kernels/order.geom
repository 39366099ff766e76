#version 450
#extension GL_GOOGLE_include_directive : require

layout(triangles) in;
const int STEP = 1;

#include "order.glsl"
