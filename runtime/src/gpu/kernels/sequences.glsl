// For `alloc`: the draws of device-generated sequences. Each is a span with a record of its own. A
// sequence with a list of draws has a span for each, and one even if the list is empty.
ARRAY_OF(Sequences, SequencesAt, 16, readonly);
ARRAY_OF(uvec4, Quads, 16, readonly);
ARRAY_OF(uvec4, Records, 16, coherent);

uvec2 sequence_at(Piece piece, uint sequence) { return add64(piece.arguments, multiply(sequence, piece.stride)); }
Extras extra_of(uint span) { return Extras(in_arena(batch.extras + span * batch.extra_bytes)); }

// The words of a VkDrawIndirectCountIndirectCommandEXT: an address, a stride and a count.
Words action_of(Piece piece, uint sequence) {
    return Words(advance(sequence_at(piece, sequence), piece.action));
}

uint listed_draws(Piece piece, uint sequence) {
    return min(action_of(piece, sequence).at[3], piece.max_draws);
}

// All invocations together: the spans of a piece's lists ahead of this invocation's chunk, and in all.
uvec2 count_listed(Piece piece, uint sequences) {
    uvec2 mine = chunk(sequences);
    uint count = 0;
    for (uint q = mine.x; q < mine.y; q++) count += max(listed_draws(piece, q), 1);
    uvec2 sum;
    uint before = scan(uvec2(count, 0), sequences, sum).x;
    return uvec2(before, sum.x);
}

// All invocations together: says which sequence and draw each of `spans` stands for, after `done` others.
void place_listed(Piece piece, uint sequences, uvec2 spans, uint done) {
    uvec2 mine = chunk(sequences);
    uint first = count_listed(piece, sequences).x;
    for (uint q = mine.x; q < mine.y; q++) {
        uint end = first + max(listed_draws(piece, q), 1);
        for (uint n = max(first, done); n < min(end, done + spans.y - spans.x); n++) {
            extra_of(spans.x + n - done).at[0].sequence = q;
            extra_of(spans.x + n - done).at[0].draw = n - first;
        }
        first = end;
    }
}

uint word_of(uvec2 data, uint sequence, uint source, uint bound) {
    if (source == SOURCE_BOUND) return bound;
    if (source == SOURCE_INDEX) return sequence;
    return Words(advance(data, source)).at[0];
}

// Makes span `s` of the piece's `spans`, which is its draw number `number`. Gives the address of the grid, if any.
uvec2 generate(Piece piece, uint s, uvec2 spans, uint number, inout Span span) {
    Sequences layout_ = SequencesAt(piece.sequences).at[0];
    Extras extra = extra_of(s);
    uint sequence = number;
    uint entry = s - spans.x;
    uint end = s + 1;
    uvec2 grid;
    if (piece.max_draws == 0) {
        grid = uvec2(action_of(piece, sequence));
    } else {
        sequence = extra.at[0].sequence;
        entry = sequence - extra_of(spans.x).at[0].sequence;
        span.draw_index = extra.at[0].draw;
        uint draws = listed_draws(piece, sequence);
        Words list = action_of(piece, sequence);
        grid = draws == 0 ? NONE : add64(uvec2(list.at[0], list.at[1]), multiply(span.draw_index, list.at[2]));
        end = min(s + max(draws, 1) - span.draw_index, spans.y);
    }

    uvec2 data = sequence_at(piece, sequence);
    uvec2 sources = advance(piece.sequences, SIZE_Sequences);
    if (layout_.record_words != 0) span.record = advance(uvec2(extra), SIZE_Extra);
    for (uint quad = 0; quad < layout_.record_words / 4; quad++) {
        uvec4 from = Quads(sources).at[quad];
        uvec4 words = Quads(piece.record).at[quad];
        for (uint w = 0; w < 4; w++) words[w] = word_of(data, sequence, from[w], words[w]);
        Records(span.record).at[quad] = words;
    }

    if (layout_.stream != NONE && (span.draw_index == 0 || s == spans.x)) {
        uint bytes = layout_.stream_words * 4;
        Words target = Words(advance(layout_.stream, STREAM_HEADER + entry * (bytes + ARGUMENT_BYTES)));
        for (uint w = 0; w < layout_.stream_words; w++) {
            target.at[w] = word_of(data, sequence, Words(sources).at[layout_.record_words + w], 0);
        }
        extra.at[0].arguments = advance(uvec2(target), bytes);
        extra.at[0].end_span = end;
        extra.at[0].leading = layout_.leading;
        if (end == spans.y) Words(layout_.stream).at[0] = entry + 1;
    }
    return grid;
}
