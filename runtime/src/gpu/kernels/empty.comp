// Stands in, before the driver, for code that only the layer can run.
#version 460

layout(local_size_x = 1) in;

void main() {}
