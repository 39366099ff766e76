// For `alloc`: the two phases that divide lists of spans into chunks, and admit those that fit.
//
// Prefix sums over the lists give each its first chunk and its memory. With 16 groups a chunk, 1 KiB a
// group and 88 KiB of room:
//
//   list            chunks          memory         admitted
//   40 groups       0 to 2          0 to 40 KiB    all
//   100 groups      3 to 9          from 40 KiB    3 to 5, so 6 are admitted
//
// A size is a `uvec2` of chunks and of memory in units of `UNIT_BYTES`, so that one sum finds both.

// The lists that one phase divides, and the memory that their chunks may take.
struct Phase {
    bool is_mesh;
    // Task chunks wrote the lists. Otherwise they are the draws'.
    bool is_emitted;
    // The offset of the lists. One more follows the last, with only the totals.
    uint lists;
    uint list_count;
    uint start;
    uint end;
};

uint first_list(Phase phase, uint m) {
    uint list = first_draw_list(m);
    // Task chunk n writes list n.
    return phase.is_emitted ? min(Lists(in_arena(batch.lists)).at[list].first_chunk, phase.list_count) : list;
}

uint first_chunk(Phase phase, uint m) { return Lists(in_arena(phase.lists)).at[first_list(phase, m)].first_chunk; }

uint units_of(uint groups, uint group_bytes) {
    return divide_up(groups * group_bytes, CHUNK_ALIGN) * (CHUNK_ALIGN / UNIT_BYTES);
}

// The groups in each chunk of the multi-draw `m`. The host follows the same rule: as few as spread the
// work over the GPU, and more if the multi-draw would run out of draws.
uint chunk_groups(Phase phase, uint m) {
    MultiDraw multi_draw = MULTI_DRAW(m);
    Lists lists = Lists(in_arena(phase.lists));
    uint first = first_list(phase, m), end = first_list(phase, m + 1);
    uint groups = lists.at[end].groups_before - lists.at[first].groups_before;
    uint spread = phase.is_mesh ? min(divide_up(progress.groups, batch.workgroups), multi_draw.usual_groups)
                                : divide_up(groups, batch.workgroups);
    // Each list may end in a chunk that is part full, and each task chunk becomes a list.
    uint part_full = phase.is_emitted || is_streamed(multi_draw) ? end - first : 1;
    uint room = phase.is_mesh ? multi_draw.draw_room : multi_draw.draw_room / 2;
    uint for_draws = groups <= room ? 1 : divide_up(groups, max(room, part_full + 1) - part_full);
    return clamp(max(spread, for_draws), 1, phase.is_mesh ? multi_draw.most_groups[1] : multi_draw.most_groups[0]);
}

// A list's chunks, and the units of memory that they take.
uvec2 size_of(uint groups, uint chunk_size, uint group_bytes) {
    uint full = groups / chunk_size;
    uint units = add(times(full, units_of(chunk_size, group_bytes)), units_of(groups - full * chunk_size, group_bytes));
    return uvec2(divide_up(groups, chunk_size), units);
}

uint group_bytes_of(Phase phase, uint m) { return MULTI_DRAW(m).group_bytes[uint(phase.is_mesh)]; }

// The first group of the list `l` that the first `done` chunks of the lists' last division have not run.
uint first_left(Lists lists, uint l, uint done) {
    uint start = lists.at[l].start;
    if (done == 0) return start;
    uint taken = times(done - min(lists.at[l].first_chunk, done), lists.at[l].chunk_groups);
    return start + min(taken, lists.at[l].end - start);
}

// Takes the first `done` chunks out of the lists, and gives each the number of groups before it.
void count_groups(Phase phase, uint done) {
    Lists lists = Lists(in_arena(phase.lists));
    uvec2 share = own_share(phase.list_count), before, sum;
    uint groups = 0;
    for (uint l = share.x; l < share.y; l++) groups = add(groups, lists.at[l].end - first_left(lists, l, done));
    if (!scan(uvec2(groups, 0), phase.list_count, before, sum)) return;
    for (uint l = share.x; l < share.y; l++) {
        if (done != 0) lists.at[l].start = first_left(lists, l, done);
        lists.at[l].groups_before = before.x;
        if (l + 1 < share.y) before.x = add(before.x, lists.at[l].end - lists.at[l].start);
    }
    if (INVOCATION == 0) lists.at[phase.list_count].groups_before = sum.x;
    SET_PROGRESS(groups, sum.x);
    SET_LEAST(admitted, SATURATED);
    arena_barrier();
}

// Numbers the chunks, places their memory, and admits none from the first that does not fit there.
void number_chunks(Phase phase) {
    Lists lists = Lists(in_arena(phase.lists));
    uvec2 share = own_share(phase.list_count), own = NONE;
    uint m = ~0u, usual, chunk_size, groups, bytes;
    for (uint l = share.x; l < share.y; l++) {
        groups = lists.at[l].end - lists.at[l].start;
        if (m != lists.at[l].origin[0]) {
            m = lists.at[l].origin[0];
            usual = chunk_groups(phase, m);
            bytes = group_bytes_of(phase, m);
        }
        // With no task shader, a list passes through that phase whole, as one chunk that nothing runs.
        chunk_size = bytes == 0 ? max(groups, 1) : usual;
        lists.at[l].chunk_groups = chunk_size;
        own = add(own, size_of(groups, chunk_size, bytes));
    }
    uvec2 before, sum;
    if (!scan(own, phase.list_count, before, sum)) return;

    // A task chunk also takes a list. Those, with one more and their alignment, come first.
    uint list_units = phase.is_mesh ? 0 : SIZE_SpanList / UNIT_BYTES;
    uint room = (phase.end - phase.start - (phase.is_mesh ? 0 : CHUNK_ALIGN)) / UNIT_BYTES;
    for (uint l = share.x; l < share.y; l++) {
        if (share.y - share.x > 1) {
            groups = lists.at[l].end - lists.at[l].start;
            chunk_size = lists.at[l].chunk_groups;
            bytes = group_bytes_of(phase, lists.at[l].origin[0]);
        }
        lists.at[l].first_chunk = before.x;
        lists.at[l].memory = before.y * UNIT_BYTES;
        uvec2 size = size_of(groups, chunk_size, bytes);
        uint left = room - min(add(before.y, before.x * list_units), room);
        if (add(size.y, size.x * list_units) > left) {
            LOWER(admitted, before.x + left / (units_of(chunk_size, bytes) + list_units));
        }
        before = add(before, size);
    }
    if (INVOCATION == 0) lists.at[phase.list_count].first_chunk = sum.x;
    if (INVOCATION == 0) LOWER(admitted, sum.x);
    SET_PROGRESS(chunks, sum.x);
    SET_PROGRESS(units, add(sum.y, sum.x * list_units));
    arena_barrier();
}

// Admits no mesh chunk from the first for whose draw its multi-draw has no room.
void fit_draws(Phase phase) {
    for (uint m = INVOCATION; phase.is_mesh && m < batch.multi_draw_count; m += INVOCATIONS) {
        uint end = add(first_chunk(phase, m), MULTI_DRAW(m).draw_room);
        if (first_chunk(phase, m + 1) > end) LOWER(admitted, end);
    }
    barrier();
    if (IS_ONE_WORKGROUP) progress.admitted = least_admitted;
}

// Completes a list with admitted task chunks: says where they write their results, and counts their
// groups. The phase has admitted `chunks` in all, whose memory starts at `memory`.
void finish_task_list(Phase phase, uint l, uint chunks, uint memory) {
    SpanList list = Lists(in_arena(phase.lists)).at[l];
    MultiDraw multi_draw = MULTI_DRAW(list.origin[0]);
    uint groups = min(times(chunks - list.first_chunk, list.chunk_groups), list.end - list.start);
    uvec2 size = size_of(groups, list.chunk_groups, multi_draw.group_bytes[0]);
    if (groups == 0) return;
    if (list.first_chunk + size.x == chunks) PROGRESS.tasks_end = memory + list.memory + size.y * UNIT_BYTES;
    if (multi_draw.group_bytes[0] == 0) {
        Lists(in_arena(phase.start)).at[list.first_chunk] = list;
        return;
    }
    Lists(in_arena(phase.lists)).at[l].results = phase.start + list.first_chunk * SIZE_SpanList;
    Lists(in_arena(phase.lists)).at[l].result_stride = SIZE_SpanList;
    add_to_counter(multi_draw.task_counter, groups, multi_draw.task_weight);
    add_to_counter(total(batch.totals, TOTAL_TASK_GROUPS), groups, 1);
}

// Tells a list's admitted mesh chunks where to write their indexed draws.
void finish_mesh_list(Phase phase, uint l, uint chunks) {
    Lists lists = Lists(in_arena(phase.lists));
    uint m = lists.at[l].origin[0], first = lists.at[l].first_chunk;
    MultiDraw multi_draw = MULTI_DRAW(m);
    uint results = multi_draw.draws + (first - first_chunk(phase, m)) * multi_draw.draw_stride;
    lists.at[l].results = results;
    lists.at[l].result_stride = multi_draw.draw_stride;
    if (is_streamed(multi_draw)) {
        write_stream_words(
            multi_draw, lists.at[l].origin[1], results, min(lists.at[l + 1].first_chunk, chunks) - first);
    }
}

void write_draw_counts(Phase phase, uint chunks) {
    for (uint m = INVOCATIONS - 1 - INVOCATION; m < batch.multi_draw_count; m += INVOCATIONS) {
        MultiDraw multi_draw = MULTI_DRAW(m);
        uint draws = min(first_chunk(phase, m + 1), chunks) - min(first_chunk(phase, m), chunks);
        Words(in_arena(batch.draw_counts)).at[m] = draws;
        for (uint d = draws; multi_draw.draws_all != 0 && d < multi_draw.draw_room; d++) {
            Draws(in_arena(multi_draw.draws)).at[d] = ChunkDraw(0, 0, 0, 0, 0, 0, 0, 0);
        }
    }
}

void write_windows(Phase phase, uint chunks, uint memory) {
    Lists lists = Lists(in_arena(phase.lists));
    // Lists start at the first invocation, multi-draws at the last and runs in the middle, so that a
    // small batch does all three at once.
    for (uint r = (INVOCATION + INVOCATIONS / 2) % INVOCATIONS; r < batch.run_count; r += INVOCATIONS) {
        Run run = Runs(batch.runs).at[r];
        uint first = first_list(phase, run.first_multi_draw), end = first_list(phase, run.end_multi_draw);
        uint start = min(lists.at[first].first_chunk, chunks), count = min(lists.at[end].first_chunk, chunks) - start;
        uint rows = max(divide_up(count, MAX_DISPATCH), 1);
        Windows(in_arena(batch.windows)).at[r * 2 + uint(phase.is_mesh)] = Window(
            uint[3](divide_up(count, rows), rows, phase.is_mesh ? run.views : 1), count,
            in_arena(phase.lists + first * SIZE_SpanList), end - first, start, memory,
            phase.is_mesh ? run.group_bytes[1] : run.group_bytes[0], run.assembly, run.cull, run.viewport);
    }
}

// Writes all that the admitted chunks read, and what the next phase or round needs to know of them.
void finish_phase(Phase phase) {
    uint chunks = progress.admitted, memory = phase.start;
    if (!phase.is_mesh) memory += divide_up((chunks + 1) * SIZE_SpanList, CHUNK_ALIGN) * CHUNK_ALIGN;

    for (uint l = INVOCATION; l < phase.list_count; l += INVOCATIONS) {
        if (Lists(in_arena(phase.lists)).at[l].first_chunk >= chunks) break;
        if (phase.is_mesh) finish_mesh_list(phase, l, chunks); else finish_task_list(phase, l, chunks, memory);
    }
    if (phase.is_mesh) write_draw_counts(phase, chunks);
    write_windows(phase, chunks, memory);
    if (INVOCATION == 0 && phase.is_mesh) PROGRESS.mesh_chunks = chunks;
    if (INVOCATION == 0 && !phase.is_mesh) {
        PROGRESS.task_chunks = chunks;
        PROGRESS.task_units = progress.units;
        if (chunks == 0) PROGRESS.tasks_end = memory;
    }
}
