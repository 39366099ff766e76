// For `alloc`: the phase that reads indirect arguments, counts and predicates.
//
// Only the GPU knows how many draws each piece makes, so one prefix sum numbers the draws, and a second
// numbers their groups. For a multi-draw of a direct piece and an indirect one whose count is 2:
//
//   pieces    direct 10x1x1     indirect 4x1x1, 3x2x1
//   draws     0                 1               2
//   spans     groups 0..10      10..14          14..20       one list: groups 0..20

// Lavapipe 22.3 runs code in which no lane is active, such as one more iteration of a loop. A load
// there still happens if its address is the same in all lanes, and crashes if that is invalid. These
// two keep such addresses valid, and can become plain loads when that version is no longer supported.
uint word_at(uvec2 address) { return Words(address == NONE ? batch.pieces : address).at[0]; }
Piece shared_piece(uint index) { return Pieces(batch.pieces).at[min(index, batch.piece_count - 1)]; }

// How many draws a piece makes, or how many sequences it has.
uint draws_of(Piece piece) {
    uint predicate = word_at(piece.predicate), count = word_at(piece.count);
    if (piece.predicate != NONE && (predicate != 0) == (piece.inverted != 0)) return 0;
    if (piece.arguments == NONE) return 1;
    return piece.count == NONE ? piece.take : min(count, piece.take);
}

// Gives each piece the number of its first draw.
void count_draws() {
    Words firsts = Words(in_arena(batch.first_draws));
    for (uint p = 0; has(HAS_LISTS) && p < batch.piece_count; p++) {
        Piece piece = shared_piece(p);
        if (piece.max_draws == 0) continue;
        uint draws = count_listed(piece, draws_of(piece)).y;
        if (INVOCATION == 0) firsts.at[p] = draws;
    }
    if (has(HAS_LISTS)) arena_barrier();

    uvec2 share = own_share(batch.piece_count);
    uint count = 0;
    for (uint p = share.x; p < share.y; p++) {
        Piece piece = Pieces(batch.pieces).at[p];
        uint draws = min(piece.max_draws != 0 ? firsts.at[p] : draws_of(piece), SATURATED);
        firsts.at[p] = draws;
        count = add(count, draws);
    }
    uvec2 before, sum;
    if (!scan(uvec2(count, 0), batch.piece_count, before, sum)) return;
    for (uint p = share.x, first = before.x; p < share.y; p++) {
        uint end = share.y - share.x == 1 ? 0 : add(first, firsts.at[p]);
        firsts.at[p] = first;
        first = end;
    }
    if (INVOCATION == 0) firsts.at[batch.piece_count] = sum.x;
    arena_barrier();
}

// Finds the round's first draw. A round that `goes_on` keeps the first one's numbers, and reads nothing of a
// finished piece. It may run in a later pass, by which the application may have overwritten an earlier
// pass's counts. Where each piece makes one draw, the pieces' own numbers serve.
void number_draws(bool goes_on) {
    if (!goes_on && has(HAS_COUNTS)) count_draws();
    if (takes(STEP_ONLY_SUMS)) return;
    SET_PROGRESS(draws_done, progress.draws_done + progress.draws);
    SET_LEAST(draws, SATURATED);
}

uint piece_of(uint span) {
    if (!has(HAS_COUNTS)) return progress.draws_done + span;
    uint low = 0;
    for (uint high = batch.piece_count; high - low > 1;) {
        uint middle = (low + high) / 2;
        if (first_draw(middle) <= progress.draws_done + span) low = middle; else high = middle;
    }
    return low;
}

// All of a draw's span but the number of its first group.
Span span_of(uint s) {
    uint p = piece_of(s);
    Piece piece = Pieces(batch.pieces).at[p];
    Span span = Span(0, piece.skip + piece.take, piece.record, piece.grid, 0);
    if (TAKES_SEQUENCES && batch.extra_bytes != 0) extra_of(s).at[0].end_span = 0;
    if (piece.arguments == NONE) return span;

    uint number = progress.draws_done + s - first_draw(p);
    uvec2 grid;
    if (!TAKES_SEQUENCES || piece.sequences == NONE) {
        span.draw_index = number;
        grid = add64(piece.arguments, multiply(number, piece.stride));
    } else {
        grid = span_of_sequence(piece, s, s == 0 || number == 0, number, span);
    }
    if (grid != NONE) span.grid = uint[3](Words(grid).at[0], Words(grid).at[1], Words(grid).at[2]);
    span.count = times(times(span.grid[0], span.grid[1]), span.grid[2]);
    if (span.count > MAX_GROUPS) span.count = 0;
    return span;
}

// The list of the spans from `first` to `end`, for the multi-draw `m`.
SpanList list_of(uint m, uint first, uint end) {
    Spans spans = Spans(in_arena(batch.spans));
    SpanList list = SpanList(0, 1, 0, 0, in_arena(batch.spans + first * SIZE_Span), end - first, 0, 0, 0, 0, 0,
        uint[2](m, first), uint[2](0, 0));
    if (first < end) {
        list.start = spans.at[first].first;
        list.end = spans.at[end - 1].first + spans.at[end - 1].count;
    }
    return list;
}

// Makes a span of each draw that there is room for, after those that are done.
void make_spans() {
    uint done = progress.draws_done;
    uint span_count = min(max(first_draw(batch.piece_count), done) - done, batch.span_room);
    for (uint p = 0; has(HAS_LISTS) && p < batch.piece_count; p++) {
        Piece piece = shared_piece(p);
        bool is_left = first_draw(p + 1) > done;
        if (piece.max_draws != 0 && is_left) assign_listed(piece, draws_of(piece), first_draw(p), span_count);
    }
    if (has(HAS_LISTS)) arena_barrier();

    Spans spans = Spans(in_arena(batch.spans));
    uvec2 share = own_share(span_count);
    uint groups = 0, count = 0;
    for (uint s = share.x; s < share.y; s++) {
        Span span = span_of(s);
        spans.at[s] = span;
        count = span.count;
        groups = add(groups, count);
    }
    uvec2 before, sum;
    if (!scan(uvec2(groups, 0), span_count, before, sum)) return;
    for (uint s = share.x, first = before.x; s < share.y; s++) {
        if (share.y - share.x > 1) count = spans.at[s].count;
        spans.at[s].first = first;
        first = add(first, count);
        // Draws whose groups 31 bits cannot number wait for a later round.
        if (first == SATURATED) LOWER(draws, s);
    }
    if (INVOCATION == 0) LOWER(draws, span_count);
    arena_barrier();
    if (IS_ONE_WORKGROUP) SET_PROGRESS(draws, least_draws);
}

// Makes a list of each multi-draw's spans.
void make_lists() {
    Lists lists = Lists(in_arena(batch.lists));
    uvec2 share = own_share(batch.multi_draw_count);
    for (uint m = share.x; m < share.y; m++) {
        MultiDraw multi_draw = MULTI_DRAW(m);
        uint first = first_span(multi_draw.first_piece);
        SpanList list = list_of(m, first, is_streamed(multi_draw) ? first : first_span(multi_draw.end_piece));
        // Only a batch's first draw can be the rest of one that an earlier batch began.
        if (list.end != list.start && first_draw(multi_draw.first_piece) >= progress.draws_done) {
            list.start += Pieces(batch.pieces).at[multi_draw.first_piece].skip;
        }
        lists.at[first_draw_list(m)] = list;
    }
    for (uint s = INVOCATION; has(HAS_STREAMS) && s < progress.draws; s += INVOCATIONS) {
        uint m = Pieces(batch.pieces).at[piece_of(s)].multi_draw;
        lists.at[m + 1 + s] = list_of(m, s, clamp(extra_of(s).at[0].end_span, s, progress.draws));
    }
    // Otherwise each invocation goes on with the lists that it has just written.
    if (has(HAS_STREAMS)) arena_barrier();
}
