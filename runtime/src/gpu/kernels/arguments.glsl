// Writes a call's indexed draws, which share its primitives evenly. `first` counts indices from the
// start of the arena.
void write_arguments(Call call, uint first, uint indices) {
    Words arguments = Words(advance(batch.arena, call.arguments));
    uint each = (indices / call.corners + call.cuts - 1) / call.cuts * call.corners;
    uint instance = (batch.arena.x >> ARENA_SHIFT | batch.arena.y << (32 - ARENA_SHIFT)) - call.leading;
    for (uint cut = 0, at = 0; cut < call.cuts; cut++, at += ARGUMENT_BYTES / 4) {
        uint done = min(cut * each, indices);
        uint count = min(each, indices - done);
        arguments.at[at] = count;
        arguments.at[at + 1] = count != 0 ? 1 + call.leading : 0;
        arguments.at[at + 2] = batch.first_index + first + done;
        arguments.at[at + 3] = 0;
        arguments.at[at + 4] = instance;
    }
}
