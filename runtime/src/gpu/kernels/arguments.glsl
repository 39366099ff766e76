// Writes a VkDrawIndexedIndirectCommand. `first` counts indices from the start of the arena.
void write_draw(Words target, uint first, uint indices, uint leading) {
    // As `arena_instance` has it.
    uint bits = (batch.arena.x >> ARENA_SHIFT | batch.arena.y << (32 - ARENA_SHIFT)) % (1 << ARENA_BITS);
    uint instance = (leading & LEADING_EXISTS) != 0 ? 2 * bits : bits;
    uint before = uint((leading & LEADING_DRAWN) != 0);
    target.at[0] = indices;
    target.at[1] = indices != 0 ? 1 + before : 0;
    target.at[2] = batch.first_index + first;
    target.at[3] = 0;
    target.at[4] = instance - before;
}

// Writes a call's indexed draws, which share its primitives evenly.
void write_arguments(Call call, uint first, uint indices) {
    uint each = (indices / call.corners + call.cuts - 1) / call.cuts * call.corners;
    for (uint cut = 0; cut < call.cuts; cut++) {
        uint done = min(cut * each, indices);
        Words target = Words(advance(batch.arena, call.arguments + cut * ARGUMENT_BYTES));
        write_draw(target, first + done, min(each, indices - done), call.leading);
    }
}
