// Turns a round's slots into one index stream, in the order of the mesh groups. The first
// workgroups write one call's arguments each; the next, the indices of a tile of mesh groups; and
// any others, the draw of the classic sequence that starts at a span.
// A padded round has both already, and only adds to the totals here.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "common.glsl"

const uint THREADS = 128;
const uint LANES = THREADS / PACK_TILE;
layout(local_size_x = THREADS) in;
layout(push_constant) uniform Push { Constants batch; };
#include "arguments.glsl"
ARRAY_OF(Entry, Entries, 8, readonly);
ARRAY_OF(uint, Input, 4, readonly);
#define ME gl_LocalInvocationIndex

shared uint sums[2];

// This invocation's part of the indices that come before a group.
void add_before(Entries entries, uint group, uint which) {
    uint sum = 0;
    uint block = group >> BLOCK_SHIFT;
    for (uint b = ME; b < block; b += THREADS) sum += Input(batch.arena).at[b];
    for (uint g = (block << BLOCK_SHIFT) + ME; g < group; g += THREADS) sum += entries.at[g].indices;
    if (sum != 0) atomicAdd(sums[which], sum);
}

void tally_call(Call call, Share share, uint count) {
    uint groups = share.end - share.first;
    uint primitives = count / call.corners;
    tally(call.mesh_counter, groups, call.mesh_weight);
    tally(call.primitive_counter, primitives, call.primitive_weight);
    tally(total(batch.totals, TOTAL_MESH_GROUPS), groups, 1);
    tally(total(batch.totals, TOTAL_PRIMITIVES), primitives, 1);
    tally(total(batch.totals, TOTAL_BYTES), groups, SIZE_Entry);
    tally(total(batch.totals, TOTAL_BYTES), primitives, call.primitive_written);
}

// A mesh group that draws nothing is taken to have written no vertices.
void tally_vertices(Entries entries, uint index, Share share) {
    uint drawing = 0;
    for (uint g = share.first + ME; g < share.end; g += THREADS) drawing += uint(entries.at[g].indices != 0);
    tally(total(batch.totals, TOTAL_BYTES), drawing, Calls(batch.calls).at[index].group_written);
}

uint index_of(uint slot, uint primitive, uint vertices, uint corner) {
    bool own = (slot >> (ENTRY_PRIVATE_SHIFT + corner) & 1) != 0;
    uint element = own ? (corner + 1) << INDEX_KIND_SHIFT | primitive : vertices >> 8 * corner & 255;
    return slot >> INDEX_SLOT_SHIFT << INDEX_SLOT_SHIFT | element;
}

void write_primitive(Words target, uint at, Input slot, uint tag, uint primitive) {
    uint vertices = slot.at[SLOT_PRIMITIVES / 4 + primitive];
    uint corners = tag & ENTRY_CORNERS;
    target.at[at] = index_of(tag, primitive, vertices, 0);
    if (corners > 1) target.at[at + 1] = index_of(tag, primitive, vertices, 1);
    if (corners > 2) target.at[at + 2] = index_of(tag, primitive, vertices, 2);
}

void write_indices(Entry entry, Words target) {
    Input slot = Input(advance(batch.arena, (entry.slot >> INDEX_SLOT_SHIFT) * SLOT_ALIGN));
    uint corners = entry.slot & ENTRY_CORNERS;
    if ((entry.slot & ENTRY_MASKED) == 0) {
        for (uint p = ME % LANES; p * corners < entry.indices; p += LANES) {
            write_primitive(target, p * corners, slot, entry.slot, p);
        }
        return;
    }
    for (uint word = 0, before = 0; word < MAX_OUTPUTS / 32 && before * corners < entry.indices; word++) {
        uint mask = slot.at[SLOT_MASK / 4 + word];
        for (uint bit = ME % LANES; bit < 32; bit += LANES) {
            uint at = (before + bitCount(mask & (1u << bit) - 1)) * corners;
            if ((mask >> bit & 1) != 0 && at < entry.indices) write_primitive(target, at, slot, entry.slot, word * 32 + bit);
        }
        before += bitCount(mask);
    }
}

// The first of the round's mesh groups that is not ahead of a span.
uint group_of(Round round, uint span, uint spans) {
    uint item = span < spans ? Spans(advance(batch.arena, batch.spans)).at[span].first : round.items;
    if (item >= round.items) return round.groups;
    return min(Spans(advance(batch.arena, round.item_spans)).at[item].first, round.groups);
}

void main() {
    Round round = Rounds(batch.round).at[0];
    Entries entries = Entries(advance(batch.arena, round.entries));
    uint index = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    bool is_call = index < batch.call_count;
    Share share = Share(min((index - batch.call_count) * PACK_TILE, round.groups), 0);
    if (is_call) share = Shares(advance(batch.round, SIZE_Round)).at[index];

    uint span = index - batch.call_count - (round.groups + PACK_TILE - 1) / PACK_TILE;
    Extras extra = Extras(advance(batch.arena, batch.extras + span * batch.extra_bytes));
    bool is_sequence = false;
    if ((batch.generated & HAS_STREAMS) != 0 && !is_call && share.first == round.groups) {
        uint spans = Input(advance(batch.arena, batch.first_spans)).at[batch.piece_count];
        if (span >= spans || extra.at[0].arguments == NONE) return;
        is_sequence = true;
        share = Share(group_of(round, span, spans), group_of(round, extra.at[0].end_span, spans));
    }

    if (ME < 2) sums[ME] = 0;
    barrier();
    if (round.padded == 0) {
        add_before(entries, share.first, 0);
        if (is_call || is_sequence) add_before(entries, share.end, 1);
    } else {
        for (uint g = share.first + ME; g < share.end; g += THREADS) atomicAdd(sums[1], entries.at[g].indices);
    }
    barrier();

    uint group = share.first + ME / LANES;
    if (is_call) {
        if (ME == 0) {
            Call call = Calls(batch.calls).at[index];
            if (round.padded == 0) write_arguments(call, round.indices / 4 + sums[0], sums[1] - sums[0]);
            tally_call(call, share, sums[1] - sums[0]);
        }
        if (batch.totals != NONE) tally_vertices(entries, index, share);
    } else if (is_sequence) {
        if (ME == 0) write_draw(Words(extra.at[0].arguments), round.indices / 4 + sums[0], sums[1] - sums[0], extra.at[0].leading);
    } else if (group < round.groups && round.padded == 0) {
        uint first = sums[0];
        for (uint g = share.first; g < group; g++) first += entries.at[g].indices;
        write_indices(entries.at[group], Words(advance(batch.arena, round.indices + first * 4)));
    }
}
