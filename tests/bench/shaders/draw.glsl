layout(push_constant) uniform Draw { uint firstMeshlet; } draw;

struct Payload {
    uint meshlets[SUBGROUP_SIZE];
};
