// For `alloc`: the draws of device-generated sequences. Each is a span with a record of its own. A
// sequence with a list of draws has a span for each, and one even if the list is empty. A batch
// with sequences always gets a single workgroup.
//
// A record is the bound push constants, overlaid by the sequence's tokens. Each word has a source:
//
//   pushed      a               b    c
//   sources     WORD_FROM_PUSH  8    WORD_FROM_INDEX
//   record      a               the word at byte 8 of the sequence, and then the sequence's number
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

// All invocations together: the spans of a piece's lists ahead of this invocation's share, and in all.
uvec2 count_listed(Piece piece, uint sequences) {
    uvec2 share = own_share(sequences);
    uint count = 0;
    for (uint q = share.x; q < share.y; q++) count += max(listed_draws(piece, q), 1);
    uvec2 sum;
    uint before = scan_workgroup(uvec2(count, 0), sequences, sum).x;
    return uvec2(before, sum.x);
}

// All invocations together: says which sequence and draw each of a piece's spans stands for. Its
// draws are numbered from `first` on, and the round has so many spans.
void assign_listed(Piece piece, uint sequences, uint first, uint span_count) {
    uvec2 share = own_share(sequences);
    first = add(first, count_listed(piece, sequences).x);
    for (uint q = share.x; q < share.y; q++) {
        uint end = add(first, max(listed_draws(piece, q), 1));
        for (uint n = max(first, progress.draws_done); n < min(end, progress.draws_done + span_count); n++) {
            extra_of(n - progress.draws_done).at[0].sequence = q;
            extra_of(n - progress.draws_done).at[0].draw = n - first;
        }
        first = end;
    }
}

uint pushed_word(uvec2 data, uint sequence, uint source, uint bound) {
    if (source == WORD_FROM_PUSH) return bound;
    if (source == WORD_FROM_INDEX) return sequence;
    return Words(advance(data, source)).at[0];
}

// Makes span `s`, which is the piece's draw number `number`, and perhaps its first in this round.
// Gives the address of the grid, if any.
uvec2 span_of_sequence(Piece piece, uint s, bool is_first, uint number, inout Span span) {
    Sequences layout_ = SequencesAt(piece.sequences).at[0];
    Extras extra = extra_of(s);
    uint sequence = number;
    uint end = s + 1;
    uvec2 grid;
    if (piece.max_draws == 0) {
        grid = uvec2(action_of(piece, sequence));
    } else {
        sequence = extra.at[0].sequence;
        span.draw_index = extra.at[0].draw;
        uint draws = listed_draws(piece, sequence);
        Words list = action_of(piece, sequence);
        grid = draws == 0 ? NONE : add64(uvec2(list.at[0], list.at[1]), multiply(span.draw_index, list.at[2]));
        end = s + max(draws, 1) - span.draw_index;
    }

    uvec2 data = sequence_at(piece, sequence);
    uvec2 sources = advance(piece.sequences, SIZE_Sequences);
    if (layout_.record_words != 0) span.record = advance(uvec2(extra), SIZE_Extra);
    for (uint quad = 0; quad < layout_.record_words / 4; quad++) {
        uvec4 from = Quads(sources).at[quad];
        uvec4 words = Quads(piece.record).at[quad];
        for (uint w = 0; w < 4; w++) words[w] = pushed_word(data, sequence, from[w], words[w]);
        Records(span.record).at[quad] = words;
    }

    extra.at[0].sequence = sequence;
    if (layout_.stream_words != 0 && (span.draw_index == 0 || is_first)) extra.at[0].end_span = end;
    return grid;
}

// The fragment shader reads what the multi-draw's sequences push, so each chunk's draw is an entry of a
// classic stream, and has those words ahead of it.
bool is_streamed(MultiDraw multi_draw) { return has(HAS_STREAMS) && multi_draw.draw_stride != SIZE_ChunkDraw; }

// Writes the words of the sequence that starts at `span`, for so many draws from the offset `first` on.
void write_stream_words(MultiDraw multi_draw, uint span, uint first, uint draws) {
    Piece piece = Pieces(batch.pieces).at[multi_draw.first_piece];
    Sequences layout_ = SequencesAt(piece.sequences).at[0];
    Words sources = Words(advance(piece.sequences, SIZE_Sequences + layout_.record_words * 4));
    uint sequence = extra_of(span).at[0].sequence;
    for (uint w = 0; draws != 0 && w < layout_.stream_words; w++) {
        uint word = pushed_word(sequence_at(piece, sequence), sequence, sources.at[w], 0);
        uint entry = first + SIZE_ChunkDraw - multi_draw.draw_stride;
        for (uint d = 0; d < draws; d++) Words(in_arena(entry + d * multi_draw.draw_stride)).at[w] = word;
    }
}
