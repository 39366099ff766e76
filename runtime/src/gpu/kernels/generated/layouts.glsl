// Written by scripts/generate from the Rust layouts. Do not edit.

const uint ARENA_SHIFT = 21u;
const uint ARENA_BITS = 28u;
const uint SLOT_ALIGN = 256u;
const uint PAYLOAD_ALIGN = 16u;
const uint RECORD_ALIGN = 16u;
const uint INDEX_SLOT_SHIFT = 10u;
const uint INDEX_KIND_SHIFT = 8u;
const uint INDEX_PADDING = 0u;
const uint BLOCK_SHIFT = 8u;
const uint SLOT_MASK = 0u;
const uint SLOT_PRIMITIVES = 32u;
const uint ENTRY_CORNERS = 3u;
const uint ENTRY_PRIVATE_SHIFT = 2u;
const uint ENTRY_MASKED = 32u;
const uint CULL_POSITIVE = 1u;
const uint CULL_NEGATIVE = 2u;
const uint CULL_OUTSIDE = 4u;
const uint CULL_SMALL = 8u;
const uint MAX_GROUPS = 4194304u;
const uint MAX_OUTPUTS = 256u;
const uint MAX_PAYLOAD = 16384u;
const uint PHASE_SPANS = 1u;
const uint PHASE_ITEMS = 2u;
const uint PHASE_GROUPS = 4u;
const uint PHASE_CONTINUE = 8u;
const uint PHASE_CLEAR = 16u;
const uint PACK_TILE = 8u;
const uint QUERY_INVOCATIONS = 64u;
const uint ARGUMENT_BYTES = 20u;
const uint MAX_DISPATCH = 65535u;
const uint TOTAL_TASK_GROUPS = 0u;
const uint TOTAL_MESH_GROUPS = 1u;
const uint TOTAL_PRIMITIVES = 2u;
const uint TOTAL_BYTES = 3u;
const uint LEADING_EXISTS = 1u;
const uint LEADING_DRAWN = 2u;
const uint SOURCE_BOUND = 1u;
const uint SOURCE_INDEX = 2u;
const uint STREAM_HEADER = 16u;
const uint HAS_LISTS = 1u;
const uint HAS_STREAMS = 2u;

struct Launch {
    uvec2 window;
    uvec2 arena;
};
const uint SIZE_Launch = 16u;

struct Window {
    uint dispatch[3];
    uint count;
    uvec2 spans;
    uint span_count;
    uint first;
    uint base;
    uint output_;
    uint tag;
    uint cull;
    float viewport[4];
    uint indices;
    uint span_scale;
    uint reserved[2];
};
const uint SIZE_Window = 80u;

struct Span {
    uint first;
    uint count;
    uint skip;
    uint draw_index;
    uint grid[3];
    uint payload;
    uvec2 record;
    uint reserved[2];
};
const uint SIZE_Span = 48u;

struct Entry {
    uint indices;
    uint slot;
};
const uint SIZE_Entry = 8u;

struct Constants {
    uvec2 arena;
    uvec2 pieces;
    uvec2 runs;
    uvec2 calls;
    uvec2 round;
    uvec2 status;
    uvec2 totals;
    uint piece_count;
    uint run_count;
    uint call_count;
    uint phases;
    uint windows;
    uint first_spans;
    uint spans;
    uint free;
    uint items_end;
    uint end;
    uint span_room;
    uint first_index;
    uint padded_below;
    uint extras;
    uint extra_bytes;
    uint generated;
};
const uint SIZE_Constants = 120u;

struct Piece {
    uvec2 record;
    uvec2 arguments;
    uvec2 count;
    uvec2 predicate;
    uvec2 sequences;
    uint inverted;
    uint has_task;
    uint stride;
    uint grid[3];
    uint skip;
    uint take;
    uint action;
    uint max_draws;
};
const uint SIZE_Piece = 80u;

struct Run {
    uint first_piece;
    uint end_piece;
    uint payload_bytes;
    uint slot_bytes;
    uint group_bytes;
    uint views;
    uint tag;
    uint cull;
    float viewport[4];
};
const uint SIZE_Run = 48u;

struct Call {
    uvec2 task_counter;
    uvec2 mesh_counter;
    uvec2 primitive_counter;
    uint first_piece;
    uint end_piece;
    uint run;
    uint arguments;
    uint cuts;
    uint task_weight;
    uint mesh_weight;
    uint primitive_weight;
    uint corners;
    uint indices;
    uint group_written;
    uint primitive_written;
    uint leading;
    uint reserved;
};
const uint SIZE_Call = 80u;

struct Round {
    uint dispatch[3];
    uint groups;
    uint entries;
    uint indices;
    uint padded;
    uint items;
    uint all_items;
    uint item_spans;
    uint item_words;
    uint all_spans;
    uint next_piece;
    uint next_span;
};
const uint SIZE_Round = 56u;

struct Share {
    uint first;
    uint end;
};
const uint SIZE_Share = 8u;

struct Status {
    uint calls_left;
    uint phase;
    uint spans;
    uint item_words;
    uint group_words;
};
const uint SIZE_Status = 20u;

struct QuerySum {
    uvec2 source;
    uvec2 shadow;
    uvec2 target;
    uvec2 target_stride;
    uint queries;
    uint values;
    uint driver_values;
    uint source_stride;
    uint flags;
    uint reserved;
};
const uint SIZE_QuerySum = 56u;

struct Sequences {
    uvec2 stream;
    uint record_words;
    uint stream_words;
    uint leading;
    uint reserved[3];
};
const uint SIZE_Sequences = 32u;

struct Extra {
    uvec2 arguments;
    uint end_span;
    uint leading;
    uint sequence;
    uint draw;
    uint reserved[2];
};
const uint SIZE_Extra = 32u;
