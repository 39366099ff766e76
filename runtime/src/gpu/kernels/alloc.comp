// One workgroup that admits, in order, as many draws, items or mesh groups as the arena holds, and
// writes the windows that run them. What is left stays in the arena, and the next round goes on from there.
#version 460
#extension GL_GOOGLE_include_directive : require
#define SHARING coherent
#include "common.glsl"

layout(local_size_x_id = 0) in;
layout(push_constant) uniform Push { Constants batch; };
#include "arguments.glsl"
ARRAY_OF(Piece, Pieces, 8, readonly);
ARRAY_OF(Run, Runs, 8, readonly);
ARRAY_OF(Window, Windows, 16, coherent);
ARRAY_OF(Status, Statuses, 4, coherent);

const uint THREADS = gl_WorkGroupSize.x;
const uint SATURATED = 0x7fffffffu;
#define ME gl_LocalInvocationIndex
#define ROUND Rounds(batch.round).at[0]

shared uvec2 partial[THREADS];
shared uint admitted;
shared uint slot_words;
shared uint first_unfinished;

uvec2 in_arena(uint offset) { return advance(batch.arena, offset); }
uint add(uint a, uint b) { return min(a + b, SATURATED); }
uvec2 add(uvec2 a, uvec2 b) { return min(a + b, uvec2(SATURATED)); }
uint times(uint a, uint b) {
    uvec2 product = multiply(a, b);
    return product.y != 0 ? SATURATED : min(product.x, SATURATED);
}

void publish() {
    groupMemoryBarrier();
    barrier();
}

// This invocation's part of n elements.
uvec2 chunk(uint n) {
    uint size = (n + THREADS - 1) / THREADS;
    return min(uvec2(ME, ME + 1) * size, uvec2(n));
}

// The sum of `value` over the invocations before this one, where they share n elements.
uvec2 scan(uvec2 value, uint n, out uvec2 sum) {
    uint busy = clamp(n, 1u, THREADS);
    barrier();
    partial[ME] = value;
    barrier();
    for (uint step = 1; step < busy; step *= 2) {
        if (ME >= step) value = add(value, partial[ME - step]);
        barrier();
        partial[ME] = value;
        barrier();
    }
    sum = partial[busy - 1];
    return ME == 0 ? NONE : partial[min(ME, busy) - 1];
}

uint first_span(uint piece) { return Words(in_arena(batch.first_spans)).at[piece]; }

#include "sequences.glsl"

// Lavapipe goes through code with no lane on, a loop's body once more among it, and then still loads
// from an address that is the same in all lanes. These two keep such addresses valid.
uint word_at(uvec2 address) { return Words(address == NONE ? batch.pieces : address).at[0]; }
Piece shared_piece(uint index) { return Pieces(batch.pieces).at[min(index, batch.piece_count - 1)]; }

// Or sequences.
uint draws_of(Piece piece) {
    uint predicate = word_at(piece.predicate), count = word_at(piece.count);
    if (piece.predicate != NONE && (predicate != 0) == (piece.inverted != 0)) return 0;
    if (piece.arguments == NONE) return 1;
    return piece.count == NONE ? piece.take : min(count, piece.take);
}

// Makes a span of each draw that there is room for, from draw `next.y` of the piece `next.x` on.
void admit_spans(uvec2 next) {
    Words firsts = Words(in_arena(batch.first_spans));
    uint end_of_lists = (batch.generated & HAS_LISTS) != 0 ? batch.piece_count : 0;
    for (uint p = next.x; p < end_of_lists; p++) {
        Piece piece = shared_piece(p);
        if (piece.max_draws == 0) continue;
        uint spans = count_listed(piece, draws_of(piece)).y;
        if (ME == 0) firsts.at[p] = spans;
    }
    if (end_of_lists != 0) publish();

    uvec2 mine = chunk(batch.piece_count);
    uint count = 0;
    for (uint p = mine.x; p < mine.y; p++) {
        Piece piece = Pieces(batch.pieces).at[p];
        uint spans = p < next.x ? 0 : piece.max_draws != 0 ? firsts.at[p] : draws_of(piece);
        if (piece.sequences != NONE && SequencesAt(piece.sequences).at[0].stream != NONE) {
            Words(SequencesAt(piece.sequences).at[0].stream).at[0] = 0;
        }
        if (p == next.x) spans -= min(next.y, spans);
        firsts.at[p] = spans = min(spans, SATURATED);
        count = add(count, spans);
    }
    uvec2 sum;
    uint first = scan(uvec2(count, 0), batch.piece_count, sum).x;
    for (uint p = mine.x; p < mine.y; p++) {
        uint end = add(first, firsts.at[p]);
        firsts.at[p] = min(first, batch.span_room);
        if (first <= batch.span_room && end > batch.span_room) {
            ROUND.next_piece = p;
            ROUND.next_span = (p == next.x ? next.y : 0) + batch.span_room - first;
        }
        first = end;
    }
    count = min(sum.x, batch.span_room);
    if (ME == 0) {
        firsts.at[batch.piece_count] = count;
        ROUND.all_spans = sum.x;
        if (count == sum.x) ROUND.next_piece = batch.piece_count;
    }
    publish();

    for (uint p = next.x; p < end_of_lists; p++) {
        Piece piece = shared_piece(p);
        if (piece.max_draws == 0) continue;
        place_listed(piece, draws_of(piece), uvec2(firsts.at[p], firsts.at[p + 1]), p == next.x ? next.y : 0);
    }
    if (end_of_lists != 0) publish();

    for (uint s = ME; s < count; s += THREADS) {
        uint low = 0;
        for (uint high = batch.piece_count; high - low > 1;) {
            uint middle = (low + high) / 2;
            if (firsts.at[middle] <= s) low = middle; else high = middle;
        }
        Piece piece = Pieces(batch.pieces).at[low];
        Span span = Span(0, piece.take, piece.skip, 0, piece.grid, 0, piece.record, uint[2](0, 0));
        if (batch.extra_bytes != 0) extra_of(s).at[0].arguments = NONE;
        if (piece.arguments != NONE) {
            uint number = (low == next.x ? next.y : 0) + s - firsts.at[low];
            uvec2 grid;
            if (piece.sequences == NONE) {
                span.draw_index = number;
                grid = add64(piece.arguments, multiply(number, piece.stride));
            } else {
                grid = generate(piece, s, uvec2(firsts.at[low], firsts.at[low + 1]), number, span);
            }
            if (grid != NONE) span.grid = uint[3](Words(grid).at[0], Words(grid).at[1], Words(grid).at[2]);
            span.count = times(times(span.grid[0], span.grid[1]), span.grid[2]);
            if (span.count > MAX_GROUPS) span.count = 0;
        }
        // A draw with no task shader is one item, and keeps its groups aside until that is admitted.
        if (piece.has_task == 0) {
            span.reserved = uint[2](span.count, span.skip);
            span.count = min(span.count, 1u);
        }
        Spans(in_arena(batch.spans)).at[s] = span;
    }
    publish();
}

// Numbers the groups of n spans from 0, once the first `done` of their last numbering are taken out.
uint number(Spans spans, uint n, uint done) {
    uvec2 mine = chunk(n);
    uint count = 0;
    for (uint s = mine.x; s < mine.y; s++) {
        uint left = spans.at[s].count;
        if (done != 0) {
            uint taken = min(done - min(spans.at[s].first, done), left);
            left -= taken;
            spans.at[s].count = left;
            spans.at[s].skip += taken;
        }
        count = add(count, left);
    }
    uvec2 sum;
    uint first = scan(uvec2(count, 0), n, sum).x;
    for (uint s = mine.x; s < mine.y; s++) {
        spans.at[s].first = first;
        first = add(first, spans.at[s].count);
    }
    publish();
    return sum.x;
}

// The state of both levels, the same in every invocation.
uint span_count, all_items, items, item_spans, all_groups;

uint item_at(uint span) { return span < span_count ? Spans(in_arena(batch.spans)).at[span].first : all_items; }
uint group_at(uint item) { return item < items ? Spans(in_arena(item_spans)).at[item].first : all_groups; }
uint first_item(uint piece) { return item_at(first_span(piece)); }

// What a run has at a level: a range of items or mesh groups, and the range of spans that holds them.
uvec4 ranges_of(Run run, bool mesh) {
    uvec2 spans = uvec2(first_span(run.first_piece), first_span(run.end_piece));
    uvec2 own = uvec2(item_at(spans.x), item_at(spans.y));
    return mesh ? uvec4(group_at(own.x), group_at(own.y), min(own, uvec2(items))) : uvec4(own, spans);
}

// The words that one item or mesh group takes: in all, and for its payload or slot.
uvec2 cost_of(Run run, bool mesh) {
    return (mesh ? uvec2(run.group_bytes, run.slot_bytes) : uvec2(run.payload_bytes + SIZE_Span, run.payload_bytes)) / 4;
}

uvec2 fold(uint groups) {
    uint rows = max((groups + MAX_DISPATCH - 1) / MAX_DISPATCH, 1u);
    return uvec2((groups + rows - 1) / rows, rows);
}

// Lays a level out from `start`: payloads or slots, then what they output. Sets `admitted` and
// `slot_words`, and returns the words that everything would take.
uint admit(bool mesh, uint start, uint end) {
    Runs runs = Runs(batch.runs);
    Windows windows = Windows(in_arena(batch.windows));
    uint room = (end - start) / 4;
    uvec2 mine = chunk(batch.run_count);
    if (ME == 0) {
        admitted = 0;
        slot_words = 0;
    }
    uvec2 words = NONE;
    // Each look-up is a chain of loads, and most invocations have one run at most: keep the last.
    uvec4 range;
    for (uint r = mine.y; r-- > mine.x;) {
        range = ranges_of(runs.at[r], mesh);
        uvec2 cost = cost_of(runs.at[r], mesh);
        words = add(words, uvec2(times(range.y - range.x, cost.x), times(range.y - range.x, cost.y)));
    }
    uvec2 sum;
    words = scan(words, batch.run_count, sum);
    for (uint r = mine.x; r < mine.y; r++) {
        Run run = runs.at[r];
        if (r != mine.x) range = ranges_of(run, mesh);
        uvec2 cost = cost_of(run, mesh);
        uint wanted = range.y - range.x;
        uint count = min(wanted, (room - min(words.x, room)) / cost.x);
        if (count != 0) {
            atomicMax(admitted, range.x + count);
            atomicMax(slot_words, words.y + count * cost.y);
        }
        uvec2 grid = fold(count);
        // Until the slots' end is known, `indices` has only the words of the earlier runs' indices.
        uint indices = words.x - words.y - range.x * (SIZE_Entry / 4);
        windows.at[r * 2 + uint(mesh)] = Window(
            uint[3](grid.x, grid.y, mesh ? run.views : 1), count,
            in_arena((mesh ? item_spans : batch.spans) + range.z * SIZE_Span), range.w - range.z,
            range.x, start + words.y * 4, 0, run.tag, run.cull, run.viewport, indices, 0, uint[2](0, 0));
        words = add(words, uvec2(times(wanted, cost.x), times(wanted, cost.y)));
    }
    barrier();
    uint outputs = start + slot_words * 4;
    for (uint r = mine.x, w = r * 2 + uint(mesh); r < mine.y; r++, w += 2) {
        windows.at[w].output_ = outputs;
        bool pads = mesh && admitted < batch.padded_below;
        // Where all rounds are padded, the host has decided about culling.
        if (pads && batch.padded_below != ~0u) windows.at[w].cull = 0;
        windows.at[w].indices = pads ? outputs + admitted * SIZE_Entry + windows.at[w].indices * 4 : 0;
    }
    return sum.x;
}

void admit_items(uint done) {
    Spans spans = Spans(in_arena(batch.spans));
    all_items = number(spans, span_count, done);
    uint words = admit(false, batch.free, batch.items_end);
    items = admitted;
    item_spans = batch.free + slot_words * 4;
    for (uint s = ME; s < span_count; s += THREADS) {
        if (spans.at[s].reserved[0] == 0 || spans.at[s].count == 0 || spans.at[s].first >= items) continue;
        Span span = spans.at[s];
        span.count = span.reserved[0];
        span.skip = span.reserved[1];
        Spans(in_arena(item_spans)).at[span.first] = span;
    }
    for (uint c = THREADS - 1 - ME; c < batch.call_count; c += THREADS) {
        Call call = Calls(batch.calls).at[c];
        if (call.task_weight == 0 || (call.task_counter == NONE && batch.totals == NONE)) continue;
        uint groups = min(first_item(call.end_piece), items) - min(first_item(call.first_piece), items);
        tally(call.task_counter, groups, call.task_weight);
        tally(total(batch.totals, TOTAL_TASK_GROUPS), groups, 1);
    }
    if (ME == 0) {
        ROUND.items = items;
        ROUND.all_items = all_items;
        ROUND.item_spans = item_spans;
        ROUND.item_words = words;
    }
}

void clear_sums(uint groups) {
    for (uint block = ME; block <= groups >> BLOCK_SHIFT; block += THREADS) Words(batch.arena).at[block] = 0;
}

void admit_groups(uint done) {
    if (ME == 0) first_unfinished = batch.call_count;
    all_groups = number(Spans(in_arena(item_spans)), items, done);
    // The last invocations take the calls while the first ones take the runs.
    Shares shares = Shares(advance(batch.round, SIZE_Round));
    for (uint c = THREADS - 1 - ME; c < batch.call_count; c += THREADS) {
        Call call = Calls(batch.calls).at[c];
        shares.at[c] = Share(group_at(first_item(call.first_piece)), group_at(first_item(call.end_piece)));
    }
    uint start = (item_spans + items * SIZE_Span + SLOT_ALIGN - 1) / SLOT_ALIGN * SLOT_ALIGN;
    uint words = admit(true, start, batch.end);
    uint groups = admitted;
    bool padded = groups < batch.padded_below;
    if (!padded) clear_sums(groups);
    uint next_piece = ROUND.next_piece;
    if (groups < all_groups || items < all_items || next_piece < batch.piece_count) {
        for (uint c = THREADS - 1 - ME; c < batch.call_count; c += THREADS) {
            Share share = shares.at[c];
            shares.at[c] = Share(min(share.first, groups), min(share.end, groups));
            uint end = Calls(batch.calls).at[c].end_piece;
            if (share.end > groups || first_item(end) > items || end > next_piece) atomicMin(first_unfinished, c);
        }
    }
    publish();
    for (uint c = THREADS - 1 - ME; padded && c < batch.call_count; c += THREADS) {
        Call call = Calls(batch.calls).at[c];
        Share share = shares.at[c];
        Windows window = Windows(in_arena(batch.windows + (call.run * 2 + 1) * SIZE_Window));
        uint first = window.at[0].indices / 4 + (share.first - window.at[0].first) * call.indices;
        write_arguments(call, share.first == share.end ? 0 : first, (share.end - share.first) * call.indices);
    }
    if (ME != 0) return;
    uint packing = batch.call_count + (groups + PACK_TILE - 1) / PACK_TILE;
    if ((batch.generated & HAS_STREAMS) != 0) packing += span_count;
    uvec2 grid = fold(!padded ? packing : batch.totals != NONE ? batch.call_count : 0);
    ROUND.dispatch = uint[3](grid.x, grid.y, 1);
    ROUND.groups = groups;
    ROUND.padded = uint(padded);
    ROUND.entries = start + slot_words * 4;
    ROUND.indices = start + slot_words * 4 + groups * SIZE_Entry;
    if (batch.status != NONE) {
        uint phase = groups < all_groups ? PHASE_GROUPS : items < all_items ? PHASE_ITEMS : PHASE_SPANS;
        Statuses(batch.status).at[0] =
            Status(batch.call_count - first_unfinished, phase, ROUND.all_spans, ROUND.item_words, words);
    }
}

void main() {
    if (batch.phases == PHASE_CLEAR) {
        clear_sums(ROUND.groups);
        return;
    }
    bool goes_on = (batch.phases & PHASE_CONTINUE) != 0;
    if ((batch.phases & PHASE_SPANS) != 0) {
        admit_spans(goes_on ? uvec2(ROUND.next_piece, ROUND.next_span) : NONE);
        goes_on = false;
    }
    span_count = first_span(batch.piece_count);
    if ((batch.phases & PHASE_ITEMS) != 0) {
        admit_items(goes_on ? ROUND.items : 0);
        goes_on = false;
    } else {
        items = ROUND.items;
        all_items = ROUND.all_items;
        item_spans = ROUND.item_spans;
    }
    if ((batch.phases & PHASE_GROUPS) == 0) return;
    publish();
    admit_groups(goes_on ? ROUND.groups : 0);
}
